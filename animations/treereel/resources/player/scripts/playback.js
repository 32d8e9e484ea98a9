import { Film } from "./film.js";

/**
 * @typedef {object} Step
 * @property {number} start seconds
 * @property {number} still when its motion and its speech are over
 */

/**
 * "stepping" plays one step, and "landed" rests on its picture.
 * @typedef {"paused" | "playing" | "stepping" | "landed"} Mode
 */

const SLOW = 300; // milliseconds of waiting before it is shown
const LEAP = 1; // seconds by which the video's clock may outrun the wall's

/** Moves a video from step to step. `shown` is always the step whose picture is on the screen. */
export class Playback {
  /**
   * @param {HTMLVideoElement} video
   * @param {HTMLCanvasElement} held keeps the old picture in sight until the next is there
   * @param {Step[]} steps
   * @param {() => void} onChange
   */
  constructor(video, held, steps, onChange) {
    this.video = video;
    this.held = held;
    this.steps = steps;
    this.onChange = onChange;
    this.last = steps.length - 1;
    this.film = new Film(video, steps[this.last].still, () => this.fail());
    this.shown = -1; // the poster
    this.time = 0;
    this.timedAt = 0;
    /** @type {Mode} */
    this.mode = "paused";
    /** @type {"" | "loading" | "failed"} */
    this.trouble = "";
    /** @type {{ index: number, time: number, mode: Mode } | undefined} a move that has not arrived */
    this.move = undefined;
    this.frame = 0;
    this.watch = 0;
    for (const name of ["play", "pause", "timeupdate", "ended"]) video.addEventListener(name, () => this.follow());
    video.addEventListener("waiting", () => this.wait());
    video.addEventListener("playing", () => this.move || this.stopWaiting());
    video.addEventListener("seeking", () => {
      this.timedAt = -Infinity; // the browser's own menu can seek too
    });
  }

  get moving() {
    return this.mode === "playing" || this.mode === "stepping";
  }

  /** The step from which the arrows count. */
  get aim() {
    return this.move && this.trouble !== "failed" ? this.move.index : this.shown;
  }

  /** How far through the shown step, from 0 to 1. */
  get progress() {
    if (this.shown < 0) return 0;
    const { start, still } = this.steps[this.shown];
    const end = this.mode === "playing" ? (this.steps[this.shown + 1]?.start ?? still) : still;
    return Math.min(Math.max((this.time - start) / (end - start) || 0, 0), 1);
  }

  toggle() {
    if (this.moving) return this.pause();
    if (this.trouble === "loading") this.startAfresh();
    if (this.move)
      return this.go(this.move.index, this.move.mode === "stepping" ? "stepping" : "playing", this.move.time);
    if (this.shown >= 0 && this.mode === "paused") return this.go(this.shown, "playing", this.time);
    const index = (this.shown + 1) % this.steps.length;
    return this.go(index, "playing", this.steps[index].start);
  }

  pause() {
    if (!this.moving) return;
    this.mode = "paused";
    this.video.pause();
    this.onChange();
  }

  /** @param {boolean} withMotion */
  next(withMotion) {
    const index = Math.min(this.aim + 1, this.last);
    return withMotion && index > this.aim ? this.go(index, "stepping", this.steps[index].start) : this.land(index);
  }

  previous() {
    if (this.aim > 0) this.land(this.aim - 1);
  }

  /** @param {number} index */
  land(index) {
    return this.go(index, "landed", this.steps[index].still);
  }

  /**
   * Carries on from the same moment in another layout's video.
   * @param {string} address
   */
  use(address) {
    if (address === this.film.address) return;
    const { index, time } = this.move ?? { index: this.shown, time: this.time };
    this.startAfresh(address);
    if (index >= 0 && this.trouble !== "failed") this.go(index, this.mode, time);
  }

  startAfresh(address = this.film.address) {
    this.hold();
    this.film.forget(address);
  }

  /**
   * @param {number} index
   * @param {Mode} mode
   * @param {number} time
   */
  async go(index, mode, time) {
    const move = { index, time, mode };
    this.move = move;
    this.mode = mode;
    if (this.trouble === "failed") this.trouble = "loading";
    this.hold();
    this.video.pause();
    this.wait();
    this.onChange();
    const arrived = await this.film.seek(time).then(
      () => true,
      () => false,
    );
    if (this.move !== move) return;
    if (!arrived) return this.fail();
    this.move = undefined;
    this.shown = index;
    this.time = time;
    this.timedAt = performance.now();
    this.held.hidden = true;
    // A play that is interrupted or refused leaves the video paused, which follow() notices.
    if (this.moving) this.video.play().catch(() => this.follow());
    this.stopWaiting();
  }

  hold() {
    const { held, video } = this;
    if (!held.hidden || this.shown < 0 || !video.videoWidth) return;
    held.width = video.videoWidth;
    held.height = video.videoHeight;
    held.getContext("2d")?.drawImage(video, 0, 0);
    held.hidden = false;
  }

  wait() {
    clearInterval(this.watch);
    this.film.hear();
    this.watch = setInterval(() => {
      if (this.film.dead) return this.fail();
      if (!this.move && this.video.readyState >= this.video.HAVE_FUTURE_DATA) return this.stopWaiting();
      this.trouble = "loading";
      this.onChange();
    }, SLOW);
  }

  stopWaiting() {
    clearInterval(this.watch);
    this.trouble = "";
    this.onChange();
  }

  /** The move is kept, for Play to try again. */
  fail() {
    clearInterval(this.watch);
    this.move = { ...(this.move ?? { index: this.shown, time: this.time, mode: this.mode }) };
    this.mode = "paused";
    this.trouble = "failed";
    this.film.failures += 1;
    this.startAfresh();
    this.onChange();
  }

  /** Keeps up with the video, which media keys and the browser's own menu can also move. */
  follow() {
    const { video, steps } = this;
    cancelAnimationFrame(this.frame);
    if (this.move || video.seeking || (this.shown < 0 && video.paused)) return;
    // A video that runs out of bytes may leap to its end, with the old picture still showing.
    const passed = ((performance.now() - this.timedAt) / 1000) * video.playbackRate;
    if (video.error || video.currentTime > this.time + passed + LEAP) return this.fail();
    this.time = video.currentTime;
    this.timedAt = performance.now();
    if (this.mode === "stepping" && this.time >= steps[this.shown].still) {
      if (this.time >= (steps[this.shown + 1]?.start ?? Infinity) - 0.1) return void this.land(this.shown);
      video.pause();
      this.mode = "landed";
    } else if (video.ended) this.mode = "landed";
    else if (video.paused === this.moving) this.mode = video.paused ? "paused" : "playing";
    this.shown = Math.max(steps.filter((step) => step.start <= this.time + 0.001).length - 1, 0);
    this.onChange();
    if (!video.paused) this.frame = requestAnimationFrame(() => this.follow());
  }
}
