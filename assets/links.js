// Projector and embedded mode last from one page to the next.
addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]:not([download])");
  if (!link || link.origin !== location.origin) return;
  for (const mode of ["projector", "embed"]) {
    const on = session.view?.values[mode] === "on";
    if (on && !link.search.includes(`${mode}=`)) link.search += `${link.search && "&"}${mode}=on`;
  }
});

// A lesson's answer may arrive below the fold.
addEventListener("click", ({ target }) => {
  const show = () => document.querySelector(".answer").scrollIntoView({ block: "center" });
  if (target.dataset?.key === "_revealed") addEventListener("atlas:view", show, { once: true });
});
