// The script that a host page loads. It does nothing on a server, or if another copy came first.
import { demoElement } from './demo-element.js';

if (typeof customElements !== 'undefined' && !customElements.get('arcut-demo')) {
  customElements.define('arcut-demo', demoElement());
}
