//! Characters in the fight: what is guessed about them, and how they move.

use glam::{Affine3A, Quat, Vec3};
use serde_json::json;
use timewright_figures::{Act, Cast, Character, Cue, Performance, Role};
use timewright_files::models::complete;
use timewright_files::models::samples::{ROOT, Sample};
use timewright_playback::Moment;
use timewright_sim::take::{Timeline, Viewpoint};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Setting, Tuning};
use timewright_sim::world::{EventKind, Phase};

use super::figures::actors::Actor;
use super::*;

const ROOM: &str = "pilot = 'none'\ntick_rate = 60\narena.clearing = 25\nlightning.enabled = false\n\
    zombies = { count = 1, formation = 'ring', nearest = 1.4, wave_pause = 0, emerge = 0, attackers = 0 }\n\
    models.a.file = 'a.glb'\ncue = [{ at = 0.5, tap = 'heavy' }]";
/// To the west and north of the player, where those cameras stand.
const WALL: &str = "arena.walls=[[10, 13], [11, 11]]";
/// Tiles in a unit of the sample fighter.
const UNIT: f32 = 1.15 / 2.0;

struct Duel {
    timeline: Timeline,
    cast: Cast,
}

impl Duel {
    fn of(sample: &Sample, settings: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.glb"), sample.glb()).unwrap();
        let edits: Vec<_> = settings.iter().map(|setting| setting.parse::<Setting>().unwrap().0).collect();
        let mut timeline = Timeline::new(Tuning::from_toml(ROOM).unwrap().edited(&edits).unwrap().0);
        let mut cast = Cast::default();
        complete(&mut cast, &mut timeline, folder.path()).unwrap();
        (0..200).for_each(|_| timeline.record([]));
        Self { timeline, cast }
    }

    fn new(settings: &[&str]) -> Self {
        Self::of(&Sample::fighter(), settings)
    }

    fn character(&self) -> std::sync::Arc<Character> {
        self.cast.named(Some(&"a".into()), self.timeline.values().first()).unwrap()
    }

    fn at<T>(&self, tick: Tick, look: impl FnOnce(&FightMoment<'_>) -> T) -> T {
        let world = self.timeline.history().world_at(tick);
        look(&Moment { cast: &self.cast, ..Moment::still(world.expect_fight(), self.timeline.history()) })
    }

    fn hit(&self) -> Tick {
        let hit = self.timeline.history().events().iter().find(|event| event.kind == EventKind::Hit).unwrap();
        self.timeline.tick_rate().tick_at(hit.real)
    }

    fn clip_time(&self, tick: Tick) -> f64 {
        self.at(tick, |moment| player_pose(moment).unwrap().1.seconds())
    }
}

fn bone(character: &Character, performance: &Performance<'_>, name: &str) -> Vec3 {
    let bone = character.model.skeleton.named(name).unwrap();
    character.pose(performance, Affine3A::IDENTITY).places[bone].translation.into()
}

#[test]
fn its_clips_parts_and_weapon_are_guessed_and_each_guess_can_be_overruled() {
    let guessed = Duel::new(&[]).character();
    let name =
        |character: &Character, role| character.role(role).map(|clip| character.clip(clip).name.clone());
    let names = [Role::Idle, Role::Run, Role::Hurt, Role::Death].map(|role| name(&guessed, role).unwrap());
    assert_eq!(
        (names, name(&guessed, Role::Dodge)),
        (["Idle", "Run", "Hit_A", "Death01"].map(String::from), None)
    );
    assert_eq!((&*guessed.shown, &*guessed.blade().unwrap().name), (&[false, true, true][..], "Sword"));

    let fight = Duel::new(&[
        "models.a={ file = 'a.glb', hurt = 'Hit_Pose', dodge = 'Rol', hidden = ['Sword'], weapon = 'Hand.L', height = 2 }",
    ]);
    let given = fight.character();
    assert_eq!(
        (name(&given, Role::Hurt).unwrap(), &*given.shown),
        ("Hit_Pose".into(), &[true, false, true][..])
    );
    assert_eq!((&*given.blade().unwrap().name, given.bounds.size().y), ("Hand.L", 2.0));
    assert_eq!(fight.cast.remarks(fight.timeline.values().first()).len(), 1);
}

#[test]
fn any_unit_up_axis_and_facing_stand_alike() {
    let head_and_hand = |turn: Quat, unit: f32| {
        let mut sample = Sample::fighter();
        sample.push(
            "nodes",
            json!({ "children": [ROOT], "rotation": turn.to_array(), "scale": [unit, unit, unit] }),
        );
        let character = Duel::of(&sample, &[]).character();
        ["Head", "Hand.R"].map(|name| bone(&character, &Performance::default(), name))
    };
    let quarter = std::f32::consts::FRAC_PI_2;
    for (turn, unit) in [
        (Quat::IDENTITY, 1.0),
        (Quat::from_rotation_x(quarter), 100.0),
        (Quat::from_rotation_y(-quarter), 0.01),
    ] {
        let [head, hand] = head_and_hand(turn, unit).map(|place| place / UNIT);
        assert!(
            head.abs_diff_eq(1.8 * Vec3::Y, 0.01) && hand.abs_diff_eq(Vec3::new(-0.4, 1.2, 0.0), 0.01),
            "{head} {hand}"
        );
    }
}

#[test]
fn the_contact_stays_on_the_hit_whatever_the_start_up_and_a_model_changes_no_checksum() {
    for startup in ["attacks.heavy.startup=12f", "attacks.heavy.startup=40f"] {
        let fight = Duel::new(&["player.model=a", startup]);
        let hit = fight.hit();
        assert!((fight.clip_time(hit) - 0.8).abs() < 0.02, "the guess is where the blade is level");
        let [hilt, tip] = fight.at(hit, |moment| {
            let actor = hero::actor(moment);
            actor.character.blade_in(&actor.performance).unwrap().ends(&actor.posed())
        });
        assert!((tip - hilt).normalize().z > 0.95, "{hilt} {tip}");
        let checksum = |fight: &Duel| fight.timeline.history().last_world().checksum();
        assert_eq!(checksum(&fight), checksum(&Duel::new(&[startup])));
    }
}

#[test]
fn the_limb_that_strikes_is_found_for_each_clip_and_attacks_get_different_clips() {
    let mut sample = Sample::fighter();
    let times = [0.0, 0.5, 0.7, 1.2];
    let reach = |from: [f32; 3], to: [f32; 3]| [from, from, to, from];
    sample.key("Attack_B", (4, "translation"), "LINEAR", &times, &reach([0.4, 0.0, 0.0], [0.1, 0.2, 0.9]));
    sample.key("Attack_C", (7, "translation"), "LINEAR", &times, &reach([0.2, -1.0, 0.0], [0.2, 0.0, 1.0]));
    let (character, tuning) = (Duel::of(&sample, &[]).character(), Tuning::default());
    let struck = |name: &str| {
        let retiming = character.retiming(Some(&name.into()), &tuning.attacks[name]).unwrap();
        let middle = retiming.contact[0].seconds().midpoint(retiming.contact[1].seconds());
        (retiming.clip.name.clone(), retiming.blade.unwrap().name.clone(), (10.0 * middle).round())
    };
    let wanted = [("Attack_Chop", "Sword", 8.0), ("Attack_B", "Hand.L", 7.0), ("Attack_C", "Foot.L", 7.0)];
    assert_eq!(
        ["light", "light_2", "light_3"].map(struck),
        wanted.map(|own| (own.0.into(), own.1.into(), own.2))
    );
}

#[test]
fn a_blade_that_falls_short_is_a_finding_whose_fix_lands_it_from_as_far_away() {
    let gap = |fight: &Duel| {
        let found = fight.cast.findings(fight.timeline.history(), fight.timeline.values().first());
        found.into_iter().find(|own| own.key.to_string() == "attacks.heavy.reach")
    };
    let air = |fight: &Duel| {
        fight.at(fight.hit(), |moment| {
            let (actor, victim) = (hero::actor(moment), &moment.now.enemies()[0]);
            let tip = actor.character.blade_in(&actor.performance).unwrap().ends(&actor.posed())[1];
            moment.place_of(victim).z - victim.radius(moment.now.tuning()) as f32 - tip.z
        })
    };
    let far = [
        "player.model=a",
        "zombies.nearest=2.2",
        "zombies.kinds={ walker.speed = 0, runner.enabled = false, brute.enabled = false }",
    ];
    let before = Duel::new(&far);
    let fix: Vec<_> =
        gap(&before).unwrap().fix.iter().map(|edit| format!("{}={}", edit.key, edit.value)).collect();
    let after = Duel::new(&[&far[..], &[&fix[0], &fix[1]]].concat());
    assert!(
        air(&before) > 0.6 && air(&after) < 0.25 && gap(&after).is_none(),
        "{} {}",
        air(&before),
        air(&after)
    );
    assert!(gap(&Duel::new(&[])).is_none());
}

#[test]
fn each_part_of_the_clip_is_stretched_through_its_own_ease() {
    let frames = "attacks.heavy={ startup = '20f', active = '10f', recovery = '20f', effect = 'none', clip_active = ['0.6s', '1s'] }";
    let times = |eases: &[&str]| {
        let fight = Duel::new(&[&["player.model=a", frames], eases].concat());
        [40, 55, 70].map(|tick| (100.0 * fight.clip_time(Tick(tick))).round())
    };
    assert_eq!(times(&[]), [30.0, 80.0, 130.0]);
    assert_eq!(
        times(&["attacks.heavy.windup_ease=InQuad", "attacks.heavy.follow_ease=OutQuad"]),
        [15.0, 80.0, 145.0]
    );
}

#[test]
fn root_motion_is_taken_out_and_can_be_copied_as_can_the_reach() {
    let character = Duel::new(&[]).character();
    let attack = Tuning::default().attacks["heavy"].clone();
    let retiming = character.retiming(None, &attack).unwrap();
    let end =
        character.pose_at(Some(Cue { clip: retiming.id, time: retiming.clip.length }), Affine3A::IDENTITY);
    assert!(character.hips_in(&end).unwrap().abs_diff_eq(UNIT * Vec3::Y, 1e-4));
    assert!((retiming.lunge().unwrap() as f32 - UNIT).abs() < 1e-3);
    assert!((retiming.reach().unwrap() as f32 - UNIT * 1.0_f32.hypot(0.4)).abs() < 0.02);
}

#[test]
fn a_planted_foot_does_not_slide_at_any_speed() {
    let hero = Cast::built_in().player(&Tuning::default());
    for (character, foot, stretch) in [(Duel::new(&[]).character(), "Foot.R", 0.4), (hero, "foot", 0.3)] {
        for pace in [1.0, 6.0] {
            let on_floor = |walked: f32| {
                let running =
                    Performance { walked: walked.into(), pace, top_speed: pace, ..Performance::default() };
                walked + bone(&character, &running, foot).z
            };
            assert!((on_floor(0.02) - on_floor(stretch)).abs() < 0.01, "{foot}");
        }
    }
}

#[test]
fn a_victim_reels_and_falls_away_from_the_blow_from_any_side() {
    let tuning = Tuning::default();
    let zombie = Cast::built_in().zombie(&tuning.zombies.kinds[0], &tuning);
    for (character, head) in [(Duel::new(&[]).character(), "Head"), (zombie, "head")] {
        for blow in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let along = |act, recoil| {
                bone(&character, &Performance { act: Some(act), blow, recoil, ..Default::default() }, head)
                    .dot(blow)
            };
            assert!(
                along(Act::Hurt(0.0), 1.0) > 0.2 && along(Act::Death(Flicks::SECOND), 0.0) > 0.5,
                "{head} {blow}"
            );
        }
    }
    let fight =
        Duel::new(&["zombies.kinds={ walker.health = 500, runner.enabled = false, brute.enabled = false }"]);
    let recoil =
        |tick| fight.at(tick, |moment| enemies::actor(moment, &moment.now.enemies()[0]).performance.recoil);
    assert!(
        recoil(fight.hit().previous()) == 0.0 && recoil(fight.hit()) > 1.0,
        "it shows in the frame of the hit"
    );
}

#[test]
fn the_built_in_hero_draws_back_before_each_blow_and_never_jumps_from_one_pose_to_the_next() {
    let fight = Duel::new(&[
        "cue=[{ at = 0.5, tap = 'light' }, { at = 0.8, tap = 'light' }, { at = 1.2, tap = 'heavy' }]",
        "zombies.count=0",
    ]);
    let tips = |tick| {
        fight.at(Tick(tick), |moment| {
            let Actor { character, performance, .. } = hero::actor(moment);
            let tip = |own| character.blade().unwrap().ends(&character.pose(own, Affine3A::IDENTITY))[1];
            (
                moment.now.phase(),
                tip(&performance),
                tip(&Performance { age: Flicks::ZERO, ..performance.clone() }),
            )
        })
    };
    let tips: Vec<_> = (25..190).map(tips).collect();
    let windups = tips.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0 == Phase::Startup);
    assert_eq!(windups.map(|run| run.iter().any(|(_, tip, _)| tip.z < -0.1)).collect::<Vec<_>>(), [true; 3]);
    let starts =
        tips.array_windows().filter(|[a, b]| a.0 != b.0 && matches!(b.0, Phase::Startup | Phase::Free));
    for [(from, last, _), (to, _, first)] in starts {
        assert!(last.distance(*first) < 0.3, "from {from:?} to {to:?}");
    }
}

#[test]
fn the_side_and_shoulder_cameras_hold_both_apart_and_only_walls_in_the_way_fade() {
    let fight = Duel::new(&[WALL, "arena.wall_height=2", "arena.rise=0"]);
    let seen = |fight: &Duel, viewpoint: Viewpoint| {
        fight.at(fight.hit(), |moment| {
            let view = View::from(viewpoint);
            let frame = Stage::default().frame(moment, &view, 1.6);
            let pair =
                [moment.point(|world| world.player().position), moment.place_of(&moment.now.enemies()[0])];
            (
                pair.map(|feet| frame.camera.view_projection(1.6).project_point3(feet + weapons::CHEST)),
                frame.faded_walls.len(),
            )
        })
    };
    for mode in [Viewpoint::Side, Viewpoint::Shoulder] {
        let ([player, victim], faded) = seen(&fight, mode);
        assert!(
            player.x.abs().max(victim.x.abs()) < 0.6 && victim.x - player.x > 0.15 && faded > 0,
            "{mode:?}"
        );
    }
    assert_eq!(seen(&Duel::new(&[]), Viewpoint::Side).1, 0);
    assert_eq!(seen(&Duel::new(&[WALL, "arena.rise=0", "look.fade_walls=false"]), Viewpoint::Side).1, 0);
}
