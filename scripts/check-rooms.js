// Fails if a room of the core includes one that comes after it in core/CMakeLists.txt.
import { readFileSync, readdirSync } from 'node:fs';

const rooms = /set\(rooms (.*)\)/.exec(readFileSync('core/CMakeLists.txt', 'utf8'))?.[1]?.split(' ');
if (!rooms) throw new Error('core/CMakeLists.txt lists no rooms');

/**
 * A public header outside any room's folder is part of the base, but for the one that wraps the tasks.
 * @param {string} path
 */
const roomOf = (path) => {
  const [folder = ''] = path.replace(/^(include\/)?arcut\//, '').split('/');
  if (folder === 'eigen.hpp') return 'tasks';
  return rooms.includes(folder) ? folder : 'base';
};

const files = readdirSync('core', { recursive: true, encoding: 'utf8' });
for (const file of files.filter((name) => /\.[ch]pp$/.test(name))) {
  for (const [, header = ''] of readFileSync(`core/${file}`, 'utf8').matchAll(/^#include "(.*\.hpp)"/gm)) {
    if (rooms.indexOf(roomOf(header)) <= rooms.indexOf(roomOf(file))) continue;
    console.error(`core/${file}: ${roomOf(file)} may not include ${header}`);
    process.exitCode = 1;
  }
}
