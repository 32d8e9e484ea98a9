import { find, mark, part, startAll, write } from "./dom.js";
import { offerEnlarging } from "./enlarging.js";
import { Fitting } from "./fitting.js";
import { listenForKeys } from "./keys.js";
import { fileFor } from "./layouts.js";
import { Playback } from "./playback.js";
import { Sentence } from "./sentence.js";
import { Steps } from "./steps.js";
import { TryIt } from "./try-it.js";

startAll("player", (player) => {
  const video = find(player, "video", HTMLVideoElement);
  const [play, back, forth, sound, notice] = ["play", "previous", "next", "sound", "notice"].map((name) =>
    part(player, name),
  );
  const { src, poster } = video;
  const sentence = new Sentence(player);
  const steps = new Steps(player, (index) => inSight(() => playback.land(index)));
  const playback = new Playback(video, find(player, ".treereel-held", HTMLCanvasElement), steps.all, show);
  const tryIt = new TryIt(player, sentence, changeOver);
  const fitting = new Fitting(player, poster, (layout) => {
    if (tryIt.live) return tryIt.live.fit(layout.index);
    if (video.poster !== fileFor(poster, layout)) video.poster = fileFor(poster, layout);
    playback.use(fileFor(src, layout));
  });

  function show() {
    const { shown, moving, trouble } = playback;
    const ended = shown === playback.last && playback.mode === "landed";
    if (!tryIt.live) sentence.say(steps.all[shown]?.sentence ?? sentence.opening);
    steps.show(shown, playback.progress);
    mark(player, { moving, loading: trouble === "loading", finished: tryIt.offerAt(shown, playback.progress) });
    write(notice, notice.dataset[trouble]);
    write(play, play.dataset[moving ? "pause" : "play"]);
    back.setAttribute("aria-disabled", String(playback.aim <= 0));
    forth.setAttribute("aria-disabled", String(ended));
  }

  /** From the video to the live picture, or back. */
  function changeOver() {
    playback.pause();
    sentence.makeRoomFor(tryIt.live?.sentences ?? [sentence.opening, ...steps.all.map((step) => step.sentence)]);
    show();
    fitting.fit();
  }

  /** @param {() => unknown} move */
  function inSight(move) {
    move();
    // The picture comes last, as it matters more if the screen is too short for all.
    for (const one of [player, part(player, "sheet")]) one.scrollIntoView({ block: "nearest" });
  }

  const speaks = () => !sound.hidden && !video.muted;
  const toggle = () => inSight(() => playback.toggle());
  const previous = () => inSight(() => playback.previous());
  const next = () => inSight(() => playback.next(speaks() || !matchMedia("(prefers-reduced-motion: reduce)").matches));
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": toggle,
    ArrowLeft: previous,
    ArrowRight: next,
    Home: () => inSight(() => playback.land(0)),
    End: () => inSight(() => playback.land(playback.last)),
  };
  listenForKeys(player, ({ key, shiftKey, target }) => {
    const own = key === " " ? "button, summary, select" : "input, select";
    if (shiftKey || (target instanceof Element && target.matches(own))) return undefined;
    return tryIt.live ? tryIt.live.actionFor(key) : keys[key];
  });
  video.onclick = toggle;
  play.onclick = toggle;
  back.onclick = previous;
  forth.onclick = next;
  sound.onclick = () => {
    video.muted = !video.muted;
    sound.setAttribute("aria-pressed", String(video.muted));
  };
  offerEnlarging(player, () => fitting.fit());

  // The sentence is under the picture, so the track would say it twice; the browser's controls would cover the axes.
  const track = find(video, "track", HTMLTrackElement);
  track.default = false;
  track.track.mode = "disabled";
  video.controls = false;
  changeOver();
});
