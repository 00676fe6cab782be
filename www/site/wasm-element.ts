// The site's riffle:wasm. It comes last in the page, so that the page is drawn and its worker started meanwhile,
// and outside the script, so that it is neither parsed as code nor hashed for the policy.

export default new Promise<string>((resolve) => {
  addEventListener("DOMContentLoaded", () => resolve(document.getElementById("riffle-wasm")?.textContent ?? ""));
});
