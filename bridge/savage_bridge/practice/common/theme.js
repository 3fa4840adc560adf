/** @param {Document} page @param {string} theme */
export function applyTheme(page, theme) {
  for (const name of ["light", "dark"]) page.body?.classList.toggle(`theme-${name}`, name === theme);
  page.documentElement.style.colorScheme = theme;
}
