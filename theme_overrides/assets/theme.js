// Light or dark follows the system until the reader chooses. This runs before the page is drawn, so nothing flashes.
(() => {
  const KEY = "recallboard.theme";
  const root = document.documentElement;

  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Storage is switched off: the system's choice stands.
  }

  function toggle() {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    try {
      localStorage.setItem(KEY, root.dataset.theme);
    } catch {
      // The choice lasts for this page only.
    }
  }

  document.addEventListener("DOMContentLoaded", () => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "rb-theme" });
    button.title = button.ariaLabel = "Switch between light and dark";
    button.addEventListener("click", toggle);
    document.querySelector(".rb-search").after(button);
  });
})();
