// A classic script, so that it runs before the first paint.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let choice = null;
    try {
      choice = localStorage.getItem("samedeal.theme");
    } catch {
      // Storage is blocked: follow the system.
    }
    const system = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = choice === "dark" || choice === "light" ? choice : system;
  };
  dark.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
}
