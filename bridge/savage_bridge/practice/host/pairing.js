/** Pairs the GM's frame with the server that serves this page. @param {Data} gmWindow */
export async function pairWithServer(gmWindow) {
  const api = gmWindow.game.modules.get("savage-bridge")?.api;
  if (!api || (await api.isPaired())) return;
  const response = await fetch("pairing", { method: "POST" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { code } = await response.json();
  await api.pair(new URL("..", location.href).href.replace(/\/$/, ""), code);
}
