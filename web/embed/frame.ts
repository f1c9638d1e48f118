// The page for an <iframe>: its query string holds the element's attributes.
import { ATTRIBUTES } from './attributes.js';
import './embed.js';

const demo = document.createElement('arcut-demo');
for (const [name, value] of new URLSearchParams(location.search)) {
  if (ATTRIBUTES.includes(name)) demo.setAttribute(name, value);
}
document.documentElement.style.colorScheme = demo.getAttribute('theme') ?? '';
document.body.style.margin = '0';
document.body.style.fontFamily = 'system-ui, sans-serif';
document.body.append(demo);
