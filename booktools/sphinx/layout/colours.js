// Light or dark, before the first paint: the reader's choice, or else the system's.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const usual = () => (system.matches ? "dark" : "light");
  const root = document.documentElement;
  let choice;
  try { choice = localStorage.mode; } catch { /* storage is blocked */ }
  const paint = () => {
    root.dataset.theme = ["light", "dark"].includes(choice) ? choice : usual();
    document.querySelector("button.colours")?.setAttribute("aria-pressed", root.dataset.theme === "dark");
  };
  paint();
  system.addEventListener("change", paint);
  addEventListener("DOMContentLoaded", paint);
  addEventListener("click", ({ target }) => {
    if (!target.closest("button.colours")) return;
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    choice = other === usual() ? "auto" : other;
    paint();
    try { localStorage.mode = choice; } catch { /* it lasts for this page */ }
  });
}
