// Starts the physics engine in this page, and shows how far it has got. GDScript cannot wait for a
// promise, so Godot's .pck is held back until the engine is up. wire/page.gd is the other end.
(() => {
  "use strict";
  const BUILD = $BUILD;
  const START_SECONDS = 120;
  const SIGINT = 2;
  const UNPACK = `
def unpack(packages, code, game):
    import io, lzma, sys, zipfile
    for archive in *(lzma.decompress(x.to_bytes()) for x in (packages, code)), game.to_bytes():
        zipfile.ZipFile(io.BytesIO(archive)).extractall("/rectphys-engine")
    sys.path.append("/rectphys-engine/lib")
unpack`;
  const folder = new URL(".", document.currentScript.src).href;
  const plainFetch = window.fetch.bind(window);
  const downloaded = new Map();

  const panel = document.createElement("div");
  const text = panel.appendChild(document.createElement("div"));
  const bar = panel.appendChild(document.createElement("progress"));
  panel.id = "rectphys-status";
  panel.setAttribute("role", "status");
  panel.style.cssText = `position:fixed; top:0; left:0; right:0; z-index:1000; padding:14px;
    background:#1d2230; color:#e2e6f0; font:16px/1.4 sans-serif; text-align:center;
    white-space:pre-line; overflow-wrap:anywhere`;
  bar.style.width = "min(400px, 80%)";
  bar.max = Object.values(BUILD.files).reduce((sum, size) => sum + size);
  bar.value = 0;
  text.textContent = "Loading the physics engine";
  document.documentElement.append(panel);

  $PLAY_TESTS

  function showFailure(error) {
    console.error(error);
    const cause = String(error?.message ?? error).trim().split("\n").pop();
    text.textContent = `This game's physics engine could not start.\n${cause}`;
    panel.setAttribute("role", "alert");
    panel.style.background = "#6b1f2a";
    bar.remove();
  }

  function address(name) {
    // The editor's own server, behind Run in Browser, serves no archives.
    const suffix = name.includes(".zip") && location.pathname.endsWith("/tmp_js_export.html");
    return `${folder}${name}${suffix ? ".wasm" : ""}?${BUILD.id}`;
  }

  async function download(name) {
    const remedy = "Reload the page. If this repeats, the game's author must upload it again, " +
      "with the whole folder rectphys-engine.";
    const parts = [];
    try {
      const response = await plainFetch(address(name));
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const reader = response.body.getReader();
      for (let part; !(part = await reader.read()).done; ) {
        parts.push(part.value);
        bar.value += part.value.length;
        if (bar.isConnected) {
          text.textContent = `Loading the physics engine: ${Math.floor(100 * bar.position)}%`;
        }
      }
    } catch (error) {
      throw new Error(`${name} did not download (${error.message}). ${remedy}`);
    }
    const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
    // An upload in text mode may change a script's line endings, and does it no harm.
    if (bytes.length !== BUILD.files[name] && !name.endsWith(".js")) {
      throw new Error(`${name} is damaged, or is from another build. ${remedy}`);
    }
    downloaded.set(name, bytes);
  }

  async function start() {
    if (location.protocol === "file:") {
      throw new Error("A browser runs it only from a web server, not from a file on this disk.");
    }
    await Promise.all(Object.keys(BUILD.files).map(download));
    if (!window.WebAssembly?.validate(downloaded.get("pyodide.asm.wasm"))) {
      throw new Error("This browser cannot run it. Use a recent Chrome, Edge, Firefox or Safari.");
    }
    text.textContent = "Starting the physics engine";
    bar.removeAttribute("value");
    const late = new Error("It took too long. Close other tabs, and reload the page.");
    const timeout = new Promise((_, reject) => setTimeout(reject, START_SECONDS * 1000, late));
    window.rectphys = await connect(await Promise.race([loadPython(), timeout]));
    downloaded.clear();
    panel.remove();
  }

  async function loadPython() {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      ["pyodide.js", "pyodide.asm.js"].map((name) => import(address(name))),
    );
    const python = await loadPyodide({
      indexURL: folder,
      packageBaseUrl: folder,
      lockFileContents: BUILD.lock,
      createPyodideModule,
      stderr: console.log,
    });
    const archives = ["packages.zip.xz", "code.zip.xz", "game.zip"];
    python.runPython(UNPACK)(...archives.map((name) => downloaded.get(name)));
    return python;
  }

  async function connect(python) {
    let timeout = 0;
    let deadline = Infinity;
    let held = null;
    let readWire = null;
    const keepAlive = () => {
      deadline = timeout > 0 ? performance.now() + 1000 * timeout : Infinity;
    };
    const engine = python.pyimport("rectphys._bridge.page").Engine(keepAlive);
    // Python reads this now and then, as if for Ctrl+C. Nothing else can end an endless loop here.
    python.setInterruptBuffer({
      get 0() {
        return performance.now() > deadline ? SIGINT : 0;
      },
      set 0(_) {},
    });
    const build = BUILD.settings.record;
    return {
      settings: JSON.stringify(BUILD.settings),
      playTests: build ? await keepPlayTests(python.FS, build, () => engine.write_recordings()) : null,
      timedOut: false,
      // Godot can hand over bytes only as a file in its own memory, or else as text.
      listen(files, path) {
        const wire = files.open(path, "r");
        readWire = (size) => {
          const bytes = new Uint8Array(size);
          files.read(wire, bytes, 0, size, 0);
          return bytes;
        };
        return true;
      },
      // Gives a view of Python's bytes, which Godot copies before it calls again, or null.
      answer(kind, sent, seconds) {
        held?.release();
        held = null;
        timeout = seconds;
        keepAlive();
        try {
          const reply = engine.answer(kind, typeof sent === "string" ? sent : readWire(sent));
          held = reply.getBuffer();
          reply.destroy();
          return held.data;
        } catch (error) {
          this.timedOut = performance.now() > deadline;
          deadline = Infinity;
          console.error(error);
          return null;
        } finally {
          deadline = Infinity;
        }
      },
    };
  }

  const ready = new Promise((resolve) => start().then(resolve, showFailure));
  // The editor's server answers one request at a time, so an unread body would hold up the engine's.
  function holdBack(response) {
    response.clone().body?.pipeTo(new WritableStream()).catch(() => {});
    return ready.then(() => response);
  }
  window.fetch = (resource, ...options) => {
    const url = new URL(resource?.url ?? resource, document.baseURI);
    const name = url.href.startsWith(folder) ? url.pathname.split("/").pop() : "";
    if (downloaded.has(name)) {
      // Pyodide asks for what is already here. This also mends a host's wrong media type.
      const headers = { "Content-Type": "application/wasm" };
      return Promise.resolve(new Response(downloaded.get(name), { headers }));
    }
    const response = plainFetch(resource, ...options);
    return url.pathname.endsWith(".pck") ? response.then(holdBack) : response;
  };
})();
