// Sounds, synthesised on the spot: knocks of wood are bursts of filtered noise.

const SILENT = 0.0001;
/** @type {AudioContext} */
let context;
/** @type {AudioBuffer} */
let noise;

/**
 * @param {number} start
 * @param {number} volume
 * @param {number} length
 */
function fading(start, volume, length) {
  const gain = new GainNode(context);
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(SILENT, start + length);
  gain.connect(context.destination);
  return gain;
}

/**
 * @param {number} delay
 * @param {number} frequency
 * @param {number} volume
 * @param {number} length
 */
function knock(delay, frequency, volume, length) {
  const start = context.currentTime + delay;
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 5 });
  source.connect(filter).connect(fading(start, volume, length));
  source.start(start, Math.random() / 2, length);
}

/**
 * @param {number} delay
 * @param {number} frequency
 * @param {number} length
 */
function note(delay, frequency, length) {
  const start = context.currentTime + delay;
  const oscillator = new OscillatorNode(context, { type: "triangle", frequency });
  oscillator.connect(fading(start, 0.12, length));
  oscillator.start(start);
  oscillator.stop(start + length);
}

/**
 * @param {number} delay
 * @param {number[]} frequencies
 * @param {number} beat
 */
function tune(delay, frequencies, beat) {
  for (const [index, frequency] of frequencies.entries()) note(delay + index * beat, frequency, beat * 5);
}

/** @type {Record<string, () => void>} */
const SOUNDS = {
  pick: () => knock(0, 2100, 0.7, 0.04),
  refuse: () => knock(0, 260, 1.6, 0.1),
  shut() {
    knock(0.16, 1150, 1.8, 0.08);
    knock(0.17, 380, 2.4, 0.14);
  },
  roll() {
    for (const [bounce, delay] of [0, 0.05, 0.13, 0.19, 0.28, 0.35, 0.42].entries()) {
      knock(delay, 1300 + Math.random() * 1500, 1.2 - bounce * 0.14, 0.06);
    }
  },
  turn: () => tune(0, [587, 784], 0.12),
  end: () => tune(0, [330, 262], 0.13),
  win: () => tune(0, [392, 523, 659], 0.1),
  celebrate() {
    knock(0.9, 170, 5, 0.3);
    tune(0.95, [523, 659, 784, 1047, 1319], 0.11);
  },
};

function startAudio() {
  if (!context) {
    context = new AudioContext();
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).set(Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
  }
  context.resume();
}

/**
 * Safari starts audio only during a tap or soon after. This is for a page whose first sound comes later.
 * @param {() => boolean} soundIsOn
 * @param {AbortSignal} signal
 */
export function startAudioOnTap(soundIsOn, signal) {
  const start = () => window.AudioContext && soundIsOn() && startAudio();
  for (const type of ["click", "keydown"]) document.addEventListener(type, start, { capture: true, signal });
}

/** @param {string} name */
export function playSound(name) {
  // A browser keeps audio suspended until the first tap or key, and would then play the backlog.
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  startAudio();
  SOUNDS[name]();
}
