// Records a take into the card's file field, and says at once what the server would say later.
(() => {
  const WINDOW_SECONDS = 0.02;
  const HEADER_BYTES = 300;
  const canRecord = Boolean(navigator.mediaDevices?.getUserMedia && window.MediaRecorder);
  const listenBack = new Audio();
  // The take under way: its card, its MediaRecorder, and whether to keep it.
  let session;
  const cardInView = () => document.querySelector("#deck .card");
  const fieldOf = (card) => card.querySelector("[type=file]");
  const recorderOf = (card) => card?.querySelector(".recorder");
  const limitOf = (card, name) => Number(recorderOf(card).dataset[name]);

  function enter(card, state, fault) {
    const recorder = recorderOf(card);
    recorder.dataset.state = state;
    for (const part of recorder.querySelectorAll("[data-in]")) {
      part.hidden = !part.dataset.in.split(" ").includes(state);
    }
    fault ??= canRecord || state !== "idle" ? "" : isSecureContext ? "no microphone" : "needs https";
    for (const note of recorder.querySelectorAll("[data-fault]")) {
      note.hidden = note.dataset.fault !== fault;
    }
    recorder.querySelector("[data-record]").hidden = !canRecord;
    card.querySelector(".send").disabled = state !== "taken";
  }

  const rest = (card, fault) => (fieldOf(card).files.length ? examine(card, fault) : enter(card, "idle", fault));

  function faultInSound(card, sound) {
    if (sound.duration > limitOf(card, "maxSeconds") + 0.5) return "too long";
    const size = Math.round(sound.sampleRate * WINDOW_SECONDS);
    const [silence, clipping] = [limitOf(card, "silence"), limitOf(card, "clipping")];
    let best = { power: -1 };
    for (let channel = 0; channel < sound.numberOfChannels; channel++) {
      const samples = sound.getChannelData(channel);
      const found = { power: 0, windows: 0, clipped: 0 };
      for (let at = 0; at + size <= samples.length; at += size) {
        let power = 0;
        for (let index = at; index < at + size; index++) {
          power += samples[index] ** 2;
          found.clipped += Math.abs(samples[index]) > clipping;
        }
        found.power += power;
        found.windows += Math.sqrt(power / size) > silence;
      }
      if (found.power > best.power) best = found;
    }
    if (best.windows * WINDOW_SECONDS < limitOf(card, "minSound")) return "silent";
    if (best.clipped / (best.windows * size) > limitOf(card, "maxClipped")) return "clipped";
  }

  async function faultIn(card, file) {
    if (file.size > limitOf(card, "maxBytes")) return "too large";
    // A take that was stopped at once is a header alone.
    if (file.size < HEADER_BYTES || /^(image|text)\/|pdf|zip|document/.test(file.type)) return "not audio";
    // Decoding a long file whole would take all of a cheap phone's memory.
    if (file.size > 4_000_000) return;
    try {
      const decoder = new OfflineAudioContext(1, 1, 24_000);
      return faultInSound(card, await decoder.decodeAudioData(await file.arrayBuffer()));
    } catch {
      return; // the server reads more formats than a browser does
    }
  }

  async function examine(card, otherFault) {
    const [file] = fieldOf(card).files;
    card.querySelector(".send").disabled = true;
    const fault = await faultIn(card, file);
    if (fieldOf(card).files[0] !== file || session?.card === card) return;
    enter(card, fault ? "faulty" : "taken", fault ?? otherFault);
  }

  // Until the returned function is called, shows the level and the seconds so far.
  function meter(card, stream) {
    const context = new AudioContext();
    const analyser = context.createAnalyser();
    context.createMediaStreamSource(stream).connect(analyser);
    const samples = new Float32Array(analyser.fftSize);
    const began = performance.now();
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0.001);
      const seconds = Math.floor((performance.now() - began) / 1000);
      card.querySelector("meter").value = 20 * Math.log10(peak);
      card.querySelector("[role=timer]").textContent = seconds.toLocaleString(document.documentElement.lang);
      if (seconds >= limitOf(card, "maxSeconds")) stop({ keep: true });
    }, 50);
    return () => {
      clearInterval(timer);
      context.close();
    };
  }

  async function start(card) {
    listenBack.pause();
    const own = (session = { card });
    card.querySelector("meter").value = card.querySelector("meter").min;
    card.querySelector("[role=timer]").textContent = "";
    enter(card, "starting");
    let stream;
    try {
      // The filters made for calls swallow soft consonants.
      const audio = { echoCancellation: false, noiseSuppression: false };
      stream = await navigator.mediaDevices.getUserMedia({ audio });
    } catch {
      if (session === own) session = undefined;
      card.querySelector(".voice-note").open = true;
      return rest(card, "no microphone");
    }
    const release = () => stream.getTracks().forEach((track) => track.stop());
    if (session !== own) return release();

    const parts = [];
    const stopMeter = meter(card, stream);
    own.media = new MediaRecorder(stream, { audioBitsPerSecond: 64_000 });
    own.media.ondataavailable = ({ data }) => parts.push(data);
    own.media.onstart = () => session === own && enter(card, "recording");
    // Also when the microphone is unplugged, or a call comes in.
    own.media.onstop = () => {
      stopMeter();
      release();
      if (session === own) session = undefined;
      if (own.keep === false) return rest(card);
      const taken = new DataTransfer();
      taken.items.add(new File(parts, "take", { type: parts[0]?.type }));
      fieldOf(card).files = taken.files;
      fieldOf(card).dispatchEvent(new Event("change", { bubbles: true }));
    };
    own.media.start();
  }

  function stop({ keep }) {
    if (!session) return;
    const { card, media } = Object.assign(session, { keep });
    session = undefined;
    if (media) media.stop();
    else rest(card);
  }

  function listen(card) {
    const [file] = fieldOf(card).files;
    if (!listenBack.paused || !file || session) return listenBack.pause();
    URL.revokeObjectURL(listenBack.src);
    listenBack.src = URL.createObjectURL(file);
    listenBack.play().catch(() => listenBack.pause());
  }

  for (const name of ["play", "pause"]) {
    listenBack.addEventListener(name, () => {
      for (const button of document.querySelectorAll("[data-listen]")) {
        button.setAttribute("aria-pressed", name === "play");
      }
    });
  }

  function act(action) {
    const card = cardInView();
    if (!recorderOf(card)) return;
    if (action === "listen") listen(card);
    else if (session) stop({ keep: true });
    else if (canRecord) start(card);
  }

  function show() {
    const card = cardInView();
    if (session?.card !== card) stop({ keep: false });
    listenBack.pause();
    if (!recorderOf(card)?.hidden) return;
    recorderOf(card).hidden = false;
    card.querySelector(".voice-note").open = !canRecord;
    enter(card, "idle");
    rest(card);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".recorder button");
    if (button) act(Object.keys(button.dataset)[0]);
  });
  document.addEventListener("keydown", (event) => {
    const action = { KeyR: "record", KeyP: "listen" }[event.code];
    if (action && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) act(action);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !recorderOf(target.form)) return;
    listenBack.pause();
    stop({ keep: false });
    rest(target.form);
  });
  document.addEventListener("card:shown", show);
  document.addEventListener("card:saved", () => {
    stop({ keep: false });
    listenBack.pause();
  });
  show();
})();
