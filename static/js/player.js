// The big player of cards that are answered by ear. It counts the plays that reach the end.
(() => {
  const SLOW = 0.75;
  const plays = new WeakMap();
  let slower = false;
  let playing;
  // Once the person has asked for sound, each new card plays by itself.
  let asked = false;
  const playerInView = () => document.querySelector("#deck .card")?.querySelector(".player");

  function say(player, state) {
    const status = player.querySelector("[role=status]");
    status.textContent = status.dataset[state];
    // Where the clip fails but the text is there, reading it is better than nothing.
    const excused = state === "failed" && "readable" in player.dataset && player.querySelector("[name=plays]");
    const locked = "needsPlay" in player.dataset && !plays.get(player) && !excused;
    for (const button of player.closest(".card").querySelectorAll(".answers button")) {
      button.disabled = locked;
    }
  }

  const sayIfHeard = (player) => say(player, plays.get(player) ? "heard" : "unheard");

  function setUp(player) {
    if (plays.has(player)) return;
    const audio = player.querySelector("audio");
    const count = player.querySelector("[name=plays]");
    plays.set(player, count?.checked ? Number(count.value) : 0);
    if (count) {
      count.closest("label").hidden = true;
      Object.assign(count, { type: "hidden", required: false, value: plays.get(player) });
    }
    // Without its controls there is no skipping ahead, so reaching the end means hearing it all.
    audio.controls = false;
    audio.preload = "auto";
    player.querySelector(".with-script").hidden = false;
    const bar = player.querySelector("progress");
    const stopButton = player.querySelector("[data-stop]");
    audio.addEventListener("timeupdate", () => (bar.value = audio.currentTime));
    audio.addEventListener("play", () => (stopButton.disabled = false));
    audio.addEventListener("pause", () => {
      if (document.activeElement === stopButton) player.querySelector("[data-play]").focus();
      stopButton.disabled = true;
    });
    audio.addEventListener("error", () => playing === audio && say(player, "failed"));
    audio.addEventListener("ended", () => {
      plays.set(player, plays.get(player) + 1);
      if (count) count.value = plays.get(player);
      sayIfHeard(player);
    });
    sayIfHeard(player);
  }

  function setSpeed(player) {
    const audio = player.querySelector("audio");
    audio.defaultPlaybackRate = audio.playbackRate = slower ? SLOW : 1;
    player.querySelector("[data-slower]").setAttribute("aria-pressed", slower);
  }

  function play(player) {
    playing = player.querySelector("audio");
    if (playing.error) playing.load();
    playing.currentTime = 0;
    sayIfHeard(player);
    playing.play().catch(({ name }) => name === "NotSupportedError" && say(player, "failed"));
  }

  function show() {
    const [player, next] = [...document.querySelectorAll("#deck .card")]
      .slice(0, 2)
      .map((card) => card.querySelector(".player"));
    if (playing && player?.contains(playing) && !playing.paused) return;
    playing?.pause();
    for (const each of [player, next]) if (each) setUp(each);
    if (!player) return;
    setSpeed(player);
    if (asked && !plays.get(player)) play(player);
  }

  function act(action) {
    const player = playerInView();
    if (!player) return;
    if (action === "play") {
      asked = true;
      play(player);
    } else if (action === "slower") {
      slower = !slower;
      setSpeed(player);
    } else if (playing && !playing.paused) {
      asked = false;
      playing.pause();
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".player button");
    if (button) act(Object.keys(button.dataset)[0]);
  });
  document.addEventListener("keydown", (event) => {
    const action = { KeyR: "play", KeyL: "slower", Escape: "stop" }[event.code];
    const typing = event.target.matches("textarea, select, input");
    if (!action || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    act(action);
  });
  document.addEventListener("card:shown", show);
  document.addEventListener("card:saved", () => playing?.pause());
  show();
})();
