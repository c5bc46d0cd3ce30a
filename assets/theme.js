// Light or dark: the system's choice until the switch says otherwise.

const theme = {
  system: matchMedia("(prefers-color-scheme: dark)"),

  show(choice = stored("localStorage", "theme")) {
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
  if (event.target.id === "theme") theme.show(stored("localStorage", "theme", theme.dark ? "light" : "dark"));
});
