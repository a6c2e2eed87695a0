// Every sound is made here, in the voice that the game gives. This browser remembers how much to play.

const KEY = "veil-sound";
const { root, scale, partials, ring } = JSON.parse(document.getElementById("recent").dataset.voice);
const VOLUME = 0.11;
const QUIET = 5000; // Milliseconds, and longer than any sound.

let level = "all"; // Or "chime", or "off".
let audio;
let allowed = false; // Until the browser lets it run, sounds would only pile up.
let dozing;

// Storage can be forbidden, and then the choice lasts as long as the page.
function recall() {
  try {
    level = localStorage.getItem(KEY) ?? level;
  } catch {}
  showLevel();
}
function choose(chosen) {
  level = chosen;
  try {
    localStorage.setItem(KEY, level);
  } catch {}
  showLevel();
  wake();
}

function showLevel() {
  for (const button of document.querySelectorAll("sound-choice button")) {
    button.setAttribute("aria-pressed", level === (button.dataset.level ?? "off"));
  }
}

// A browser lets a page begin to sound only during a tap or a key.
function wake() {
  if (level === "off") return audio?.suspend();
  audio ??= new AudioContext();
  stir();
}

// Running audio drains a battery even in silence, so it sleeps between sounds.
function stir() {
  audio.resume().then(() => (allowed = true));
  clearTimeout(dozing);
  dozing = setTimeout(() => audio.suspend(), QUIET);
}

function envelope(source, start, length, loudness) {
  stir();
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness * VOLUME, start + 0.006).exponentialRampToValueAtTime(0.0001, start + length);
  gain.connect(audio.destination);
  source.start(start);
  source.stop(start + length);
  return gain;
}

function note(semitones, after = 0, loudness = 0.5) {
  for (const [times, share] of partials) {
    const tone = new OscillatorNode(audio, { frequency: root * times * 2 ** (semitones / 12) });
    tone.connect(envelope(tone, audio.currentTime + after, ring / Math.sqrt(times), loudness * share));
  }
}

let hiss;
function noise(frequency, after, length, loudness) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
    hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })).connect(envelope(source, audio.currentTime + after, length, loudness));
}

function thud(from, length) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: from });
  tone.frequency.exponentialRampToValueAtTime(from / 3, audio.currentTime + length);
  tone.connect(envelope(tone, audio.currentTime, length, 1.6));
  noise(from * 4, 0, length / 2, 2);
}

const run = (notes, gap, loudness) => notes.forEach((each, at) => note(each, at * gap, loudness));
const CUES = {
  cards: () => [0, 0.07].forEach((after) => noise(4200, after, 0.06, 1)),
  dice: () => [0, 0.09, 0.15, 0.19].forEach((after, at) => noise(1700 + 300 * at, after, 0.035, 1.8 - 0.3 * at)),
  pass: () => note(scale[2], 0.1, 0.35),
  fail: () => note(scale[1] - 12, 0.1, 0.35),
  gain: () => note(scale[4], 0, 0.25),
  heal: () => run(scale.slice(0, 3), 0.09, 0.25),
  harm: () => thud(200, 0.2),
  fall: () => thud(140, 0.7),
  triumph: () => run(scale, 0.08, 0.5),
  dread: () => run([-12, -6], 0.25, 0.7),
};

export function sound(...cues) {
  if (level === "all" && allowed) for (const cue of cues) CUES[cue]?.();
}

// The table has begun to wait for this player. Audio keeps its own time, even in a background tab.
export function chime() {
  if (level === "off" || !audio) return;
  if (allowed) run([scale[2] + 12, scale[4] + 12], 0.16, 0.7);
  navigator.vibrate?.([60, 60, 60]);
}

customElements.define(
  "sound-choice",
  class extends HTMLElement {
    connectedCallback() {
      showLevel();
      this.onclick = ({ target }) => {
        const button = target.closest("button");
        if (button) choose(button.dataset.level ?? (level === "off" ? "all" : "off"));
      };
    }
  },
);
for (const event of ["click", "keydown"]) addEventListener(event, wake, true);
addEventListener("storage", recall);
recall();
