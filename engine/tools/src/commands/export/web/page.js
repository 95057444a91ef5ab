// Loads the player and the game, and gives the player what it needs of the browser. `browser/page.rs` declares it.
"use strict";

const page = (() => {
  const NOTICE_MS = 10000;
  // How far ahead sound is mixed, in seconds. It grows on a machine that lets it run dry.
  const LEAST_LEAD = 0.05, MOST_LEAD = 0.2;

  const [canvas, cover, progress, notice] =
    ["canvas", "#cover", "progress", "#notice"].map(selector => document.querySelector(selector));
  const options = { ...window.hotfootOptions, ...(location.hash === "#licenses" && { licenses: true }) };
  let game, hasEnded = false, hadContextLoss = false, noticeTimer;
  let audio, lead = LEAST_LEAD, queuedFrames = 0, discardedUntil = performance.now();

  function end(hasSucceeded, sentence) {
    if (hasEnded) return;
    hasEnded = true;
    if (document.fullscreenElement) document.exitFullscreen();
    cover.querySelector("p").textContent = sentence;
    cover.querySelector("button").onclick = () => location.reload();
    cover.querySelector("button").hidden = cover.hidden = false;
    progress.hidden = true;
    document.body.dataset.state = hasSucceeded ? "ended" : "failed";
  }

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch (error) {
      throw error.name === "QuotaExceededError" ? "the browser's storage is full" : "the browser refuses storage here";
    }
  }

  async function download({ address, size }) {
    if (location.protocol === "file:") throw new Error("these files need a web server, unlike a game in one .html");
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address.split("?")[0]} could not be fetched (${response.status})`);
    progress.max += Number(size);
    const transform = (chunk, onward) => {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    };
    return response.body.pipeThrough(new TransformStream({ transform }));
  }

  function decode(element) {
    const text = element.textContent;
    element.remove();
    return Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), character => character.charCodeAt(0));
  }

  async function readPart(name) {
    const elements = [...document.querySelectorAll(`[data-part="${name}"]`)];
    const stream = elements[0].dataset.address
      ? await download(elements[0].dataset)
      : new Blob(elements.map(decode)).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  async function start() {
    if (!window.WebAssembly) throw new Error("it needs WebAssembly, which this browser lacks or has turned off");
    let player;
    [player, game] = await Promise.all(["player.wasm", "game.pack"].map(readPart));
    await wasm_bindgen({ module_or_path: player });
    if (hasEnded) return;
    cover.hidden = true;
    canvas.focus({ preventScroll: true });
    document.body.dataset.state = "playing";
  }

  // The player keeps every key from the page, so the browser's own are stopped on their way to it.
  addEventListener("keydown", event => {
    const isShortcut = event.metaKey || (event.ctrlKey && event.shiftKey && /^Key[CIJKR]$/.test(event.code));
    if (isShortcut || ["F5", "F11", "F12"].includes(event.code)) event.stopPropagation();
  }, true);
  for (const press of ["keydown", "pointerdown", "pointerup"]) {
    addEventListener(press, () => audio?.resume(), true);
  }
  canvas.addEventListener("webglcontextlost", event => {
    // Without this, the browser would never give it back.
    event.preventDefault();
    hadContextLoss = true;
  });
  addEventListener("error", event => {
    if (event.error instanceof WebAssembly.RuntimeError || event.error instanceof RangeError) {
      end(false, "The game has crashed, by a fault in its engine or for lack of memory.");
    }
  });
  start().catch(error => {
    console.error(error);
    end(false, `The game cannot run: ${error.message ?? error}.`);
  });

  const isContextLost = () => canvas.getContext("webgl2").isContextLost();
  return {
    end,
    canvas: () => canvas,
    takeGame: () => [game, game = null][0],
    option: name => options[name]?.toString(),
    notice(sentence) {
      notice.textContent = sentence;
      notice.hidden = false;
      clearTimeout(noticeTimer);
      noticeTimer = setTimeout(() => notice.hidden = true, NOTICE_MS);
    },
    showText(text) {
      document.body.appendChild(document.createElement("pre")).textContent = text;
    },
    openTab(address) {
      // With `noopener` there would be no telling whether it was blocked.
      const tab = window.open(address, "_blank");
      if (tab) tab.opener = null;
      return Boolean(tab);
    },

    isContextLost,
    takeContextLoss: () => [hadContextLoss || isContextLost(), hadContextLoss = false][0],

    sampleRate() {
      audio = window.AudioContext && new AudioContext();
      return audio?.sampleRate ?? 8000;
    },
    framesWanted() {
      const rate = audio?.sampleRate ?? 8000, now = performance.now();
      const elapsed = Math.min((now - discardedUntil) / 1000, MOST_LEAD);
      discardedUntil = now;
      // Until the first press, sound is mixed and discarded, so that no backlog plays then.
      if (audio?.state !== "running") return Math.round(elapsed * rate);
      const played = Math.ceil(audio.currentTime * rate);
      if (queuedFrames < played) {
        if (queuedFrames > 0 && elapsed < MOST_LEAD) lead = Math.min(lead * 1.25, MOST_LEAD);
        queuedFrames = played + Math.ceil(audio.baseLatency * rate || 0);
      }
      const wanted = played + Math.ceil(lead * rate) - queuedFrames;
      return wanted >= 256 ? wanted : 0;
    },
    queueSound(samples) {
      if (audio?.state !== "running") return;
      const buffer = audio.createBuffer(2, samples.length / 2, audio.sampleRate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let frame = 0; frame < channel.length; frame++) channel[frame] = samples[2 * frame + side];
      }
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      source.start(queuedFrames / audio.sampleRate);
      queuedFrames += buffer.length;
    },

    load: key => withStorage(storage => storage.getItem(key)),
    store: (key, text) => withStorage(storage => storage.setItem(key, text)),
  };
})();
