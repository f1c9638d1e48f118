import assert from 'node:assert/strict';
import { test } from 'node:test';

import { importWeb } from '../support/web.js';

const { Player } = await importWeb('figure/player');

function playerAt(step, playing) {
  const player = new Player({ pace: () => 1000, changed() {}, ended() {} });
  player.restart(step, playing);
  player.push('first', 'second', 'last');
  player.finish();
  return player;
}

test('a playing figure shows its last step while off screen, and then goes on from where it was', () => {
  const player = playerAt(1, true);
  assert.deepEqual([player.frame, player.goal], ['last', 1]);
  player.suspend(false);
  assert.deepEqual([player.frame, player.playing], ['second', true]);
  player.suspend(true);
  player.seek(0);
  player.suspend(false);
  assert.equal(player.frame, 'first');
});

test('a paused figure keeps its step while off screen', () => {
  assert.equal(playerAt(1, false).frame, 'second');
});
