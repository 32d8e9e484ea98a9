// Each pasted player brings this script, which starts those that are not yet live.
document.querySelectorAll(".treereel-player:not(.treereel-live)").forEach((player) => {
  const part = (name) => player.querySelector(".treereel-" + name);
  const video = player.querySelector("video");
  const sentence = part("sentence").firstElementChild;
  const steps = [...player.querySelectorAll("li button")].map((button) => ({
    button,
    start: Number(button.dataset.start),
    still: Number(button.dataset.still),
    segment: part("timeline").appendChild(document.createElement("span")),
  }));
  const last = steps.length - 1;
  let current = -1; // the poster
  let mode = "paused"; // or "playing", "stepping" (through one step's motion) or "landed" (on its picture)
  let loading; // a promise that the video can be sought
  let pending; // the newest move, while it waits for that
  let frame;

  async function load() {
    if (await canSeek()) return;
    // From a server without range requests, only a copy in memory can be sought.
    const response = await fetch(video.src);
    video.src = URL.createObjectURL(await response.blob());
    if (!(await canSeek())) throw new Error("not a video");
  }

  async function canSeek() {
    if (!video.readyState && !video.error) {
      await new Promise((done) => {
        video.onloadedmetadata = video.onerror = done;
        video.load();
      });
    }
    return video.seekable.length > 0 && video.seekable.end(0) >= steps[last].still;
  }

  // The sentence and buttons answer at once, and the picture as soon as it can.
  async function go(index, newMode, time) {
    const move = (pending = {});
    mode = newMode;
    show(index);
    try {
      await (loading ??= load());
    } catch {
      mode = "paused";
      show(index);
      sentence.textContent = sentence.dataset.failure;
      return;
    }
    if (move !== pending) return;
    pending = undefined;
    if (time !== undefined) video.currentTime = time;
    // A play that is interrupted or refused leaves the video paused, which follow() notices.
    if (moving()) video.play().catch(follow);
    else video.pause();
  }

  const moving = () => mode === "playing" || mode === "stepping";
  const land = (index) => go(index, "landed", steps[index].still);
  const playFrom = (index, newMode) => go(index, newMode, steps[index].start);

  function toggle() {
    if (mode === "playing") go(current, "paused");
    else if (current < 0 || mode === "landed") playFrom((current + 1) % steps.length, "playing");
    else go(current, "playing");
  }

  function next() {
    if (current === last || matchMedia("(prefers-reduced-motion: reduce)").matches) land(Math.min(current + 1, last));
    else playFrom(current + 1, "stepping");
  }

  function previous() {
    if (current > 0) land(current - 1);
  }

  // Keeps up with the video, which media keys and the browser's own menu can also move.
  function follow() {
    cancelAnimationFrame(frame);
    if (pending || (current < 0 && video.paused)) return;
    if (mode === "stepping" && video.currentTime >= steps[current].still) return land(current);
    if (video.ended) mode = "landed";
    else if (video.paused === moving()) mode = video.paused ? "paused" : "playing";
    const begun = steps.filter((step) => step.start <= video.currentTime + 0.001).length;
    show(mode === "stepping" ? current : Math.max(begun - 1, 0));
    if (!video.paused) frame = requestAnimationFrame(follow);
  }

  function show(index) {
    if (index !== current) sentence.textContent = steps[index].button.textContent;
    current = index;
    steps.forEach((step, number) => {
      const done = number === index ? progress(index) : Number(number < index);
      step.segment.style.setProperty("--treereel-done", 100 * done + "%");
      step.button.ariaCurrent = number === index ? "step" : null;
    });
    player.classList.toggle("treereel-playing", mode === "playing");
    write(part("play"), part("play").dataset[mode === "playing" ? "pause" : "play"]);
    write(part("count"), index < 0 ? "" : index + 1 + " / " + steps.length);
    part("previous").ariaDisabled = index <= 0;
    part("next").ariaDisabled = index === last && mode === "landed";
  }

  function progress(index) {
    if (mode === "landed") return 1;
    const { start, still } = steps[index];
    const end = mode === "stepping" ? still : (steps[index + 1]?.start ?? video.duration);
    return Math.min(Math.max((video.currentTime - start) / (end - start) || 0, 0), 1);
  }

  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  const keys = { ArrowLeft: previous, ArrowRight: next, Home: () => land(0), End: () => land(last) };
  player.addEventListener("keydown", (event) => {
    const action = event.target === player && event.key === " " ? toggle : keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
  for (const name of ["play", "pause", "timeupdate", "ended"]) video.addEventListener(name, follow);
  video.onclick = part("play").onclick = toggle;
  part("previous").onclick = previous;
  part("next").onclick = next;
  part("enlarge").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : player.requestFullscreen());
  if (!document.fullscreenEnabled) part("enlarge").remove();
  steps.forEach((step, index) => {
    step.button.disabled = false;
    step.button.onclick = step.segment.onclick = () => land(index);
    step.segment.title = step.button.textContent;
  });
  for (const { textContent } of [sentence, ...steps.map((step) => step.button)]) {
    part("sentence").appendChild(document.createElement("span")).dataset.sentence = textContent;
  }

  // The sentence is under the picture, so the track would say it twice; the browser's controls would cover the axes.
  const track = video.querySelector("track");
  track.default = false;
  track.track.mode = "disabled";
  video.controls = false;
  player.tabIndex = -1; // a click on the picture brings the keys here
  player.classList.add("treereel-live");
  show(current);
});
