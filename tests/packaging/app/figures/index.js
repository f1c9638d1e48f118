import 'arcut/embed';

// One figure for the small module, and one for the large module and a bundled table.
document.body.innerHTML = `
  <arcut-demo lesson="game" state="step=end"></arcut-demo>
  <arcut-demo lesson="your-data" loading="eager"></arcut-demo>`;
