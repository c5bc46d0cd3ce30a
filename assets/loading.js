// Dash starts while plotly.js is still on its way. Its graphs wait for whatever stands here.
window.Plotly = new Promise((resolve) => {
  document.addEventListener("load", ({ target }) => /plotly\.v/.test(target.src) && resolve(), true);
});

// A script or Dash's first request can be lost on a crowded network, and neither is tried again.
// The link holds the whole view, so the cure is to reload once the server answers.
{
  let lostScript = false;
  let looksAtSilentDash = 0;
  addEventListener("error", ({ target }) => (lostScript ||= target.tagName === "SCRIPT"), true);

  setInterval(async () => {
    if (document.readyState === "complete" && !session.sentAt) looksAtSilentDash += 1;
    if (!lostScript && (session.sentAt || looksAtSilentDash < 3)) return;
    session.report("Part of this page did not arrive. It will load again…");
    const health = await fetch(`${session.root}healthz`).catch(() => null);
    if (health?.ok) location.reload();
  }, 2500 + 1500 * Math.random());
}
