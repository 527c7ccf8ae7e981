//! The review page: a folder that opens offline. maud escapes all text, so a note cannot become markup.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use timewright_analysis::findings_within;
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_files as files;
use timewright_footage::{FlashFailure, ffmpeg};
use timewright_playback::PlacedNote;
use timewright_sim::take::{Evidence, Take, Timeline, Variant};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Event, EventKind};

use super::page_folder::{PageFolder, TAKE_FILE};
use super::{Clip, Film, Format, Reel, Shipment, answers, flash_warning, page_evidence, page_tables};

const STYLE: &str = "\
:root { color-scheme: dark; font: 15px/1.5 Inter, system-ui, sans-serif; background: #0f1015; color: #e9ebf2; }
body { max-width: 1180px; margin: 0 auto; padding: 24px; display: grid; gap: 18px; grid-template-columns: minmax(0, 1fr) 330px; align-items: start; }
header { grid-column: 1 / -1; display: flex; gap: 16px; align-items: baseline; flex-wrap: wrap; }
main, aside { display: grid; gap: 18px; min-width: 0; }
section { background: #181a21; border-radius: 10px; padding: 14px 16px; overflow-wrap: anywhere; }
#decision { grid-column: 1 / -1; border-left: 4px solid #6fdc9a; white-space: pre-wrap; }
#flashing { border-left: 4px solid #ff6b6b; }
#decision h2 { font-size: 20px; }
.resolved { color: #9aa0b2; }
.reply { display: block; margin-top: 6px; padding-left: 8px; border-left: 2px solid #3a3f4f; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 0 0 8px; font-size: 15px; }
p { margin: 6px 0; }
video, img, svg { display: block; width: 100%; border-radius: 10px; }
a, time, .differs { color: #ffc15e; }
header a { margin-left: auto; }
small, th, .quiet { color: #9aa0b2; font-weight: 400; }
button { all: unset; box-sizing: border-box; display: block; width: 100%; margin-top: 6px; padding: 8px 10px; border-radius: 7px; background: #242833; cursor: pointer; white-space: pre-wrap; }
button:hover, button:focus-visible { background: #3a3f4f; }
button:disabled { cursor: default; background: none; }
time { display: block; font-size: 13px; font-weight: 600; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 6px; text-align: right; border-top: 1px solid #2a2d38; }
th:first-child { text-align: left; }
#variants table, #outcomes table { table-layout: fixed; }
ul { margin: 0; padding-left: 20px; }
#variants th:first-child, #outcomes th:first-child { width: 40%; }
polyline, line { fill: none; vector-effect: non-scaling-stroke; }
svg text { fill: #9aa0b2; font-size: 14px; }
@media (max-width: 860px) { body { grid-template-columns: minmax(0, 1fr); } }
";
/// By then the sparks have flown, and the first flash has faded.
const POSTER_DELAY: Flicks = Flicks::from_frames(4);
const PLOT_WIDTH: u16 = 900;
/// Each variant's colour and dashes, and a word for those.
const CURVES: [(&str, Option<&str>, &str); Side::MOST] = [
    ("#ffc15e", Some("4 3"), "dashed"),
    ("#e9ebf2", None, "solid"),
    ("#6cc6ff", Some("1.5 3"), "dotted"),
    ("#7ddf9b", Some("10 4"), "long dashes"),
    ("#ff8fb1", Some("8 3 1.5 3"), "dash and dot"),
    ("#b9a2ff", Some("1.5 8"), "sparse dots"),
    ("#c9a98a", Some("14 3 3 3"), "long and short dashes"),
];

struct Page<'a> {
    reel: &'a Reel,
    clip: &'a Clip,
    /// Otherwise the clip is a GIF, which cannot be sought in, and each note has a picture of its own.
    is_video: bool,
    notes: &'a [PlacedNote],
    evidence: &'a Evidence,
    shipment: Shipment,
    baseline: Variant,
    /// Its tuning, under today's names.
    named_baseline: Arc<Tuning>,
}

/// Gives the files that it wrote, the page first, and where its clip flashes too fast.
/// The take goes with its models, sounds and footage only `with_files`.
pub fn write_page(
    (reel, clip): (&Reel, &Clip),
    (take, with_files): (&Take, bool),
    folder: &Path,
    progress: &Progress,
) -> Result<(Vec<PathBuf>, Vec<FlashFailure>), Failure> {
    let mut sent = take.for_sending(with_files);
    // It opens on what the page shows.
    sent.review.room = reel.lineup.room.as_ref().map(|room| room.lead().drill.clone());
    let played = take.review.variants.played().filter(|_| !reel.has_own_sides);
    let baseline = take.review.baseline(take.values())?;
    let page = Page {
        reel,
        clip,
        is_video: ffmpeg::is_installed(),
        notes: &reel.notes,
        evidence: &sent.review.evidence,
        shipment: Shipment::new(&Timeline::open(take.clone()), &take.review, played)?,
        named_baseline: baseline.named_like(take.values()),
        baseline,
    };
    let tests = &page.evidence.playtests;
    let sheet = tests.iter().any(|test| !test.answers.is_empty()).then(|| answers::sheet(tests));
    let stills = if page.is_video { &[] } else { page.notes };
    let mut names = ["index.html", page.clip_name(), TAKE_FILE].map(String::from).to_vec();
    names.extend(sheet.as_ref().map(|_| page_evidence::ANSWERS_FILE.into()));
    names.extend((0..stills.len()).map(|number| format!("note_{number}.png")));
    // Once before the long work, and again after it.
    PageFolder::open(folder, &names, &sent)?;

    let mut film = Film::new(reel, clip.size)?;
    let poster = page.is_video.then(|| page.poster(&mut film)).transpose()?;
    let (clip_bytes, flashing) = page.clip_bytes(progress)?;
    let mut contents = vec![
        page.markup(poster, &flashing)?.into_string().into_bytes(),
        clip_bytes,
        files::take_bytes(&folder.join(TAKE_FILE), &sent)?,
    ];
    contents.extend(sheet.map(String::into_bytes));
    for note in stills {
        contents.push(film.png(page.time_of(note), 1.0)?);
    }
    Ok((PageFolder::open(folder, &names, &sent)?.write(names.into_iter().zip(contents))?, flashing))
}

fn discussion(PlacedNote { note, .. }: &PlacedNote) -> Markup {
    html! {
        span.resolved[note.is_resolved] { (note.text) }
        @if !note.author.is_empty() || note.is_resolved {
            br; small { (note.author) @if note.is_resolved { " (resolved)" } }
        }
        @for reply in &note.replies { span.reply { small { (reply.author) ": " } (reply.text) } }
    }
}

impl Page<'_> {
    fn clip_name(&self) -> &'static str {
        if self.is_video { "clip.mp4" } else { "clip.gif" }
    }

    fn clip_bytes(&self, progress: &Progress) -> Result<(Vec<u8>, Vec<FlashFailure>), Failure> {
        let scratch = tempfile::tempdir().map_err(files::cannot_write(&std::env::temp_dir()))?;
        let path = scratch.path().join(self.clip_name());
        let fps = if self.is_video { self.clip.fps } else { self.clip.fps.min(Format::Gif.usual_fps()) };
        let flashing = Clip { fps, ..*self.clip }.write(self.reel, &path, progress)?;
        Ok((std::fs::read(&path).map_err(|source| Failure::File { verb: "read", path, source })?, flashing))
    }

    fn time_of(&self, note: &PlacedNote) -> Flicks {
        self.reel.lead().tick_rate().time_of(note.start)
    }

    /// A range that starts before the clip is shown from the clip's start.
    fn first_shown(&self, note: &PlacedNote) -> Flicks {
        let start = self.clip.from.min(self.clip.to);
        if note.end.is_some_and(|end| end >= self.ticks().start) {
            self.time_of(note).max(start)
        } else {
            self.time_of(note)
        }
    }

    fn ticks(&self) -> Range<Tick> {
        let (rate, span) = (self.reel.lead().tick_rate(), self.clip.span());
        rate.tick_at(span.start)..rate.tick_at(span.end)
    }

    /// With its last moment.
    fn span(&self) -> RangeInclusive<Flicks> {
        let span = self.clip.span();
        span.start..=span.end
    }

    /// The clip's hardest blow, or else its first effect, or else its middle.
    fn telling_moment(&self) -> Flicks {
        let events = self.reel.lead().history().events().iter();
        let events = || events.clone().filter(|event| self.span().contains(&event.real));
        let hardest = |kind| {
            let blows = events().filter(|event| event.kind == kind).rev();
            blows.max_by(|a: &&Event, b| a.amount.total_cmp(&b.amount))
        };
        let event = hardest(EventKind::Hit)
            .or_else(|| hardest(EventKind::Hurt))
            .or_else(|| events().find(|event| event.kind == EventKind::EffectStart));
        let middle = self.clip.from + (self.clip.to - self.clip.from).times(0.5);
        event.map_or(middle, |event| (event.real + POSTER_DELAY).min(*self.span().end()))
    }

    /// Inside the page, so that it takes no name in the folder.
    fn poster(&self, film: &mut Film<'_>) -> Result<String, Failure> {
        let jpeg = film.jpeg(self.telling_moment(), self.clip.speed)?;
        Ok(format!("data:image/jpeg;base64,{}", base64::engine::general_purpose::STANDARD.encode(jpeg)))
    }

    fn markup(&self, poster: Option<String>, flashing: &[FlashFailure]) -> Result<Markup, Failure> {
        let lead = self.reel.lead();
        let (title, titles) = (&self.reel.title, &self.reel.lineup.titles[..]);
        let found = findings_within(lead.history(), &lead.values().last()?, self.span());
        let outcomes = match &self.reel.lineup.room {
            Some(room) => page_tables::room_outcomes(room, titles, &self.named_baseline),
            None => page_tables::outcomes(&self.reel.lineup, &self.baseline, self.ticks())?,
        };
        Ok(html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width";
                    title { (title) " - Timewright review" }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    header {
                        h1 { (title) }
                        span.quiet {
                            @if let Some(room) = &self.reel.lineup.room { (room.lead().drill) }
                            @else { (format!("{:.2} s to {:.2} s", self.clip.from.seconds(), self.clip.to.seconds())) }
                        }
                        a href=(TAKE_FILE) download { "The take, to open in Timewright" }
                    }
                    @if self.reel.has_own_sides { (page_evidence::decision(self.evidence, self.shipment.caveat())) }
                    main {
                        @if let Some(warning) = flash_warning(flashing) { section #flashing { (warning) } }
                        @if self.is_video {
                            video #clip src=(self.clip_name()) poster=[poster] controls loop
                                ontimeupdate="document.getElementById('playhead').setAttribute('x', 100 * this.currentTime / this.duration + '%')" {}
                        } @else if !flashing.is_empty() {
                            // A GIF plays by itself.
                            details { summary { "Show the clip" } img #clip src=(self.clip_name()) alt="The clip"; }
                        } @else {
                            img #clip src=(self.clip_name()) alt="The clip";
                        }
                        (page_tables::changes(&self.shipment, self.reel.has_own_sides))
                        (page_evidence::playtests(self.evidence))
                        section { h2 { "Time scale" } (self.plot()) }
                        (page_tables::variants(self.reel))
                        (outcomes)
                    }
                    aside {
                        section #notes {
                            h2 { "Notes" }
                            @for (number, note) in self.notes.iter().enumerate() {
                                (self.jump(Some(self.first_shown(note)), Some(number), discussion(note)))
                            }
                            @if self.notes.is_empty() { p.quiet { "None." } }
                        }
                        section #findings {
                            h2 { "Findings" @if let [_, _, ..] = titles { " in " (titles[self.reel.lineup.lead]) } }
                            @for finding in &found { (self.jump(finding.at, None, html! { (finding.message) br; small { (finding.key) } })) }
                            @if found.is_empty() && flashing.is_empty() { p.quiet { "Nothing in this clip looks unintended." } }
                        }
                    }
                }
            }
        })
    }

    /// A button that shows its moment, if the clip has it.
    fn jump(&self, at: Option<Flicks>, note: Option<usize>, body: Markup) -> Markup {
        let in_clip = at.filter(|at| self.span().contains(at));
        let (target, script) = if self.is_video {
            // The middle of a frame, so that rounding does not show the one before.
            let seconds = in_clip
                .map(|at| (at - self.clip.from).seconds().abs() / self.clip.speed + 0.5 / self.clip.fps);
            (seconds.map(|seconds| format!("{seconds:.4}")), "clip.pause(); clip.currentTime = this.value")
        } else {
            (note.map(|number| format!("note_{number}.png")), "clip.src = this.value")
        };
        html! {
            button value=[&target] disabled[target.is_none()] onclick=(script) {
                @if let Some(at) = at { time { (format!("{:.2} s", at.seconds())) } }
                (body)
            }
        }
    }

    fn plot(&self) -> Markup {
        let Reel { lineup, aligned, .. } = self.reel;
        // Each column shows its lowest value, so that no freeze is lost.
        let columns = |side: &Timeline| {
            let history = side.history();
            let start = self.clip.from + aligned.offset(lineup.lead().history(), history, self.clip.from);
            let tick_at = |x: u16| {
                let time =
                    start + (self.clip.to - self.clip.from).times(f64::from(x) / f64::from(PLOT_WIDTH));
                side.tick_rate().tick_at(time.max(Flicks::ZERO))
            };
            let ends = (0..PLOT_WIDTH).map(|x| (tick_at(x), tick_at(x + 1)));
            ends.map(|(a, b)| history.world_scale().range(a.min(b), a.max(b)).0).collect::<Vec<_>>()
        };
        let curves: Vec<_> = lineup.sides.iter().map(columns).collect();
        let top = curves.iter().flatten().copied().fold(1.0, f32::max);
        let y = |scale: f32| 112.0 - 100.0 * scale / top;
        let looks = if curves.len() > 1 { &CURVES[..] } else { &CURVES[1..] };
        let points = |curve: &[f32]| {
            curve
                .iter()
                .enumerate()
                .map(|(x, &scale)| format!("{x},{:.1}", y(scale)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        html! {
            svg viewBox=(format!("0 0 {PLOT_WIDTH} 124")) role="img" aria-label="The world's time scale through the clip" {
                @for scale in [0.0, 1.0] {
                    line x2=(PLOT_WIDTH) y1=(y(scale)) y2=(y(scale)) stroke="#2a2d38" {}
                    text x="4" y=(y(scale) + if scale == 0.0 { -4.0 } else { 16.0 }) { (scale) "×" }
                }
                @for (curve, (color, dashes, _)) in curves.iter().zip(looks) {
                    polyline points=(points(curve)) stroke=(color) stroke-width="1.6" stroke-dasharray=[dashes] {}
                }
                @if self.is_video { rect #playhead width="2" height="124" fill="#ffc15e" {} }
            }
            @if curves.len() > 1 {
                @for (title, (color, _, word)) in self.reel.lineup.titles.iter().zip(looks) {
                    small style=(format!("color: {color}; margin-right: 14px")) { (title) " (" (word) ")" }
                }
            }
        }
    }
}
