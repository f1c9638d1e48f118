// The page for an <iframe>: its query string holds the element's attributes.
import { kAttributes } from './demo-element.js';
import './embed.js';

/** A host of the same origin needs no script, since the iframe can set its own height. Any other is told it. */
function reportHeight(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  parent.postMessage({ type: 'arcut-height', height }, '*');
  if (!frameElement) return;
  const iframe = frameElement as HTMLElement;
  const includesBorder = parent.getComputedStyle(iframe).boxSizing === 'border-box';
  const border = includesBorder ? iframe.offsetHeight - iframe.clientHeight : 0;
  iframe.setAttribute('height', String(height + border));
}

const demo = document.createElement('arcut-demo');
// A state is a query string too. Pasted as it is after `state=`, its keys stand among the attributes.
const query = new URLSearchParams(location.search.replace(/([?&])state=(?=[^&]*=)/, '$1'));
const state = new URLSearchParams(query.get('state') ?? '');
for (const [name, value] of query) {
  if (kAttributes.includes(name)) demo.setAttribute(name, value);
  // Some figures have a setting called `data`, which chooses among bundled data.
  if (name === 'data' || !kAttributes.includes(name)) state.append(name, value);
}
demo.setAttribute('state', state.toString());

// The author wrote `data` and `model` as addresses on the page that holds the iframe.
if (document.referrer) {
  document.head.append(Object.assign(document.createElement('base'), { href: document.referrer }));
}

const theme = demo.getAttribute('theme');
if (theme === 'light' || theme === 'dark') document.documentElement.style.colorScheme = theme;
document.body.style.margin = '0';
document.body.style.fontFamily = 'system-ui, sans-serif';
document.body.append(demo);

// A new height resizes this page, which an observer may not do while it reports.
new ResizeObserver(() => setTimeout(reportHeight)).observe(document.body);
