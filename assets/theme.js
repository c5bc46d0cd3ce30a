// Light or dark: the system's choice until the switch says otherwise.

const theme = {
  system: matchMedia("(prefers-color-scheme: dark)"),

  // Storage is refused inside some embedded frames; the switch then lasts for this page only.
  remembered(choice) {
    try {
      if (choice) localStorage.setItem("theme", choice);
      return localStorage.getItem("theme");
    } catch {
      return choice;
    }
  },

  show(choice = this.remembered()) {
    const root = document.documentElement;
    if (choice) root.style.colorScheme = choice;
    this.dark = (root.style.colorScheme || (this.system.matches && "dark")) === "dark";
    document.getElementById("theme")?.setAttribute("aria-checked", this.dark);
  },
};

theme.show();
theme.system.addEventListener("change", () => theme.show());
addEventListener("atlas:view", () => theme.show());
addEventListener("click", (event) => {
  if (event.target.id === "theme") theme.show(theme.remembered(theme.dark ? "light" : "dark"));
});
