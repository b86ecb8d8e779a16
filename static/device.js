// What the site does as an app: push notices, and saying when there is no network.
(() => {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

  const offline = document.getElementById("offline");
  (window.ononline = window.onoffline = () => { offline.hidden = navigator.onLine; })();
  document.addEventListener("submit", (event) => {
    // A site on this very machine needs no network.
    if (!navigator.onLine && !["127.0.0.1", "[::1]"].includes(location.hostname)) event.preventDefault();
  }, true);

  const panel = document.querySelector("[data-push]");
  if (!panel || !("PushManager" in window && navigator.serviceWorker)) return;
  const say = (words) => { panel.querySelector("[role=status]").textContent = words; };
  const offered = `offered push to ${document.body.dataset.user}`;

  async function ask(options) {
    const answer = await (await fetch("/devices/", options)).json();
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  async function turnOn() {
    if (await Notification.requestPermission() !== "granted") throw new Error("This browser is set to block the site's notifications.");
    const { pushManager } = await navigator.serviceWorker.ready;
    await (await pushManager.getSubscription())?.unsubscribe(); // it may be another person's, or for another key
    const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: (await ask()).key })).toJSON();
    const among = (...names) => names.find((name) => navigator.userAgent.includes(name));
    const name = [among("Firefox", "Edg", "Chrome", "Safari")?.replace("Edg", "Edge"), among("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")].filter(Boolean).join(" on ");
    const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
    await ask({ method: "POST", body: new URLSearchParams({ endpoint, name, csrfmiddlewaretoken, ...keys }) });
    localStorage[offered] = "yes";
  }

  panel.querySelector("[data-turn-on]").addEventListener("click", () => turnOn().then(() => {
    if (panel.dataset.push === "settings") return location.assign(location.pathname);
    say("Done. Quiet hours are under Account.");
    panel.querySelector(".actions").hidden = true;
    setTimeout(() => { panel.hidden = true; }, 5000);
  }, (error) => say(`That did not work. ${error.message}`)));

  if (panel.dataset.push === "settings") {
    const isOn = document.querySelector("[data-this-device]");
    say(isOn ? "" : "Be told at once when it is your move. A notice never holds a post's words.");
    panel.querySelector(".actions").hidden = Boolean(isOn);
  } else if (/(^|; )taken=%2Fgames%2F\d/.test(document.cookie) && !localStorage[offered] && Notification.permission !== "denied") {
    panel.hidden = false;
    panel.querySelector("[data-not-now]").addEventListener("click", () => { localStorage[offered] = panel.hidden = true; });
  }
})();
