// For a build that records: keeps its recordings in the browser across a reload, and hands a
// tester the file to send. It is a part of rectphys.js.
async function keepPlayTests(files, build, writeRecordings) {
  const folder = `/tmp/rectphys/play-tests/${build}`; // as in wire/options.gd
  const STORE = "parts";
  const KEEP_MILLISECONDS = 500;
  const OPEN_MILLISECONDS = 15000;
  // Many games can share a site, and so its storage.
  const OTHER_BUILDS_DAYS = 30;
  // By name: each file's number, and how much of it is stored. A file only ever grows.
  const stored = new Map();
  let database = null;

  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, OPEN_MILLISECONDS, new Error("the browser's storage did not answer"));
  });
  const startingWith = (...key) => IDBKeyRange.bound(key, [...key, []]);

  async function restore() {
    const opening = indexedDB.open("rectphys-play-tests", 1);
    opening.onupgradeneeded = () => {
      const keyPath = ["build", "name", "at"];
      opening.result.createObjectStore(STORE, { keyPath }).createIndex("time", "time");
    };
    const opened = await result(opening);
    const store = opened.transaction(STORE, "readwrite").objectStore(STORE);
    const old = IDBKeyRange.upperBound(Date.now() - OTHER_BUILDS_DAYS * 24 * 3600 * 1000);
    for (const key of await result(store.index("time").getAllKeys(old))) {
      if (key[0] !== build) store.delete(key);
    }
    for (const { name, at, bytes } of await result(store.getAll(startingWith(build)))) {
      if (at !== (stored.get(name)?.size ?? 0)) continue;
      const file = files.open(`${folder}/${name}`, "a");
      files.write(file, bytes, 0, bytes.length);
      stored.set(name, { number: file.node.id, size: at + bytes.length });
      files.close(file);
    }
    database = opened;
  }

  function changes() {
    const found = [];
    const names = files.readdir(folder).filter((name) => name.endsWith(".rprec"));
    const now = new Map(names.map((name) => [name, files.stat(`${folder}/${name}`)]));
    for (const [name, { number }] of stored) {
      if (now.get(name)?.ino !== number) {
        stored.delete(name);
        found.push((store) => store.delete(startingWith(build, name)));
      }
    }
    for (const [name, { ino, size }] of now) {
      const at = stored.get(name)?.size ?? 0;
      if (size > at) {
        const bytes = new Uint8Array(size - at);
        const file = files.open(`${folder}/${name}`, "r");
        files.read(file, bytes, 0, bytes.length, at);
        files.close(file);
        stored.set(name, { number: ino, size });
        found.push((store) => store.put({ build, name, at, bytes, time: Date.now() }));
      }
    }
    return found;
  }

  function giveUp(error) {
    console.warn("rectphys: play-tests are not kept across a reload:", error);
    database = null;
  }

  function keep() {
    try {
      const due = database ? changes() : [];
      if (!due.length) return;
      const transaction = database.transaction(STORE, "readwrite");
      transaction.onabort = () => giveUp(transaction.error);
      due.forEach((change) => change(transaction.objectStore(STORE)));
      transaction.commit?.(); // a page that is closing does not wait for the usual moment
    } catch (error) {
      giveUp(error);
    }
  }

  function keepAll() {
    writeRecordings();
    keep();
  }

  // Only a frame on its parent's own site can see its sandbox.
  function isDownloadBlocked() {
    for (let frame = window.frameElement; frame; frame = frame.ownerDocument.defaultView.frameElement) {
      if (frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-downloads")) return true;
    }
    return false;
  }

  // A page is not told whether a download began, and a frame's host may block it.
  function showOtherWays(link, cause) {
    document.getElementById("rectphys-save")?.remove();
    const panel = document.documentElement.appendChild(document.createElement("div"));
    panel.id = "rectphys-save";
    panel.setAttribute("role", "alert");
    panel.style.cssText = `position:fixed; bottom:0; left:0; right:0; z-index:1000; padding:14px;
      background:#1d2230f5; color:#e2e6f0; font:16px/1.4 sans-serif; overflow-wrap:anywhere`;
    const close = document.createElement("button");
    close.textContent = "Close";
    close.style.cssText = "float:right; min-height:44px; margin-left:14px; font:inherit";
    close.onclick = () => (panel.remove(), document.querySelector("canvas")?.focus());
    link.textContent = link.download;
    link.style.color = "#8fd0ff";
    panel.append(close, `${cause} Right-click or hold `, link, " and choose to save the link. ",
      `Or open ${location.href} in a tab of its own, and play and save there.`);
  }

  files.mkdirTree(folder);
  await restore().catch(giveUp);
  setInterval(keep, KEEP_MILLISECONDS);
  window.addEventListener("beforeunload", keepAll);
  window.addEventListener("pagehide", keepAll);
  document.addEventListener("visibilitychange", () => document.hidden && keepAll());
  let address = "";
  return {
    isKeeping: () => database !== null,
    // Gives what to tell the tester.
    offer(name, base64) {
      URL.revokeObjectURL(address);
      const text = atob(base64);
      const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
      address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      const link = Object.assign(document.createElement("a"), { href: address, download: name });
      if (isDownloadBlocked()) {
        showOtherWays(link, "This site blocks the game's downloads.");
        return "Not saved: this site blocks the game's downloads.";
      }
      link.click();
      if (window.top === window) {
        return `Look for ${name} in your downloads, and send it to the game's author.`;
      }
      showOtherWays(link, "No download? Then this site blocks them.");
      return `If ${name} is in your downloads, send it to the game's author.`;
    },
  };
}
