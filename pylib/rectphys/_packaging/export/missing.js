// In the page itself, after the tag of rectphys.js, for when that file did not arrive.
if (!document.getElementById("rectphys-status")) {
  const panel = document.documentElement.appendChild(document.createElement("div"));
  panel.setAttribute("role", "alert");
  panel.style.cssText = `position:fixed; top:0; left:0; right:0; z-index:1000; padding:14px;
    background:#6b1f2a; color:#e2e6f0; font:16px/1.4 sans-serif; text-align:center`;
  panel.textContent = "This game cannot start, because its folder rectphys-engine is missing. " +
    "The game's author must upload that folder beside this page.";
  const plainFetch = window.fetch.bind(window);
  window.fetch = (resource, ...options) =>
    /\.pck(\?|$)/.test(resource?.url ?? resource)
      ? new Promise(() => {})
      : plainFetch(resource, ...options);
}
