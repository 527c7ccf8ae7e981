use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, vec3};
use timewright_sim::take::{Content, ModelFile};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{self, JointBone, Tuning};

use super::*;
use crate::*;

/// The hips, spine, chest, neck and head; then a shoulder, an arm's three, a leg's three and the toes.
/// `<` stands for the side's word and `>` for its letter.
const RIGS: [&str; 10] = [
    "Shinobi_Hips Shinobi_Spine Shinobi_Chest Shinobi_Neck Shinobi_Head Shinobi_<Shoulder Shinobi_<Arm Shinobi_<ForeArm Shinobi_<Hand Shinobi_<UpLeg Shinobi_<Leg Shinobi_<Foot Shinobi_<Toe",
    "Top_Pelvis Top_Spine Top_Spine1 Top_Neck Top_Head Top_>_Clavicle Top_>_UpperArm Top_>_Forearm Top_>_Hand Top_>_Thigh Top_>_Calf Top_>_Foot Top_>_Toe0",
    "m:Hips m:Spine m:Spine2 m:Neck m:Head m:<Shoulder m:<Arm m:<ForeArm m:<Hand m:<UpLeg m:<Leg m:<Foot m:<ToeBase",
    "Hips Spine Chest Neck Head <Shoulder <UpperArm <LowerArm <Hand <UpperLeg <LowerLeg <Foot <Toes",
    "pelvis spine_01 spine_03 neck_01 head clavicle_> upperarm_> lowerarm_> hand_> thigh_> calf_> foot_> ball_>",
    "J_C_Hips J_C_Spine J_C_Chest J_C_Neck J_C_Head J_>_Shoulder J_>_UpperArm J_>_LowerArm J_>_Hand J_>_UpperLeg J_>_LowerLeg J_>_Foot J_>_ToeBase",
    "DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.004 DEF-spine.006 DEF-shoulder.> DEF-upper_arm.> DEF-forearm.> DEF-hand.> DEF-thigh.> DEF-shin.> DEF-foot.> DEF-toe.>",
    "Body Abdomen Torso Neck Head Collar.> Shoulder.> Elbow.> Wrist.> Hip.> Knee.> Ankle.> Toe.>",
    "t1 t2 t3 n1 n2 arm_>_1 arm_>_2 arm_>_3 arm_>_4 leg_>_1 leg_>_2 leg_>_3 leg_>_4",
    "b0 b1 b2 b3 b4 b5# b6# b7# b8# b9# b10# b11# b12#",
];

#[derive(Clone, Copy)]
struct Build {
    names: &'static str,
    /// The lengths of a thigh and a shin, and the radians that the arms hang below a T.
    leg: [f32; 2],
    droop: f32,
    turn: Quat,
    unit: f32,
    /// Each bone has axes of its own.
    is_twisted: bool,
}

const PLAIN: Build = Build {
    names: RIGS[2],
    leg: [0.45, 0.4],
    droop: 0.0,
    turn: Quat::IDENTITY,
    unit: 1.0,
    is_twisted: false,
};
const ANKLE: f32 = 0.1;

impl Build {
    fn model(self) -> (Model, BoneMap) {
        let names: Vec<_> = self.names.split(' ').collect();
        let (mut skeleton, mut bones) = (Skeleton::default(), BoneMap::new());
        let root = skeleton.add(
            "Armature",
            None,
            Transform { rotation: self.turn, scale: Vec3::splat(self.unit), translation: Vec3::ZERO },
        );
        let mut line = |joints: &[Joint], from: Option<Joint>, names: &[String], steps: &[Vec3]| {
            let mut parent = from.map_or(root, |joint| bones[&joint]);
            for ((&joint, name), &step) in joints.iter().zip(names).zip(steps) {
                let back = (self.turn.inverse() * skeleton.turns(&skeleton.rest())[parent]).inverse();
                let own = Quat::from_scaled_axis(
                    vec3(1.0, 2.0, 0.5) * joint as usize as f32 * f32::from(self.is_twisted),
                );
                parent = skeleton.add(
                    name,
                    Some(parent),
                    Transform { translation: back * step, rotation: back * own, scale: Vec3::ONE },
                );
                bones.insert(joint, parent);
            }
        };
        let [thigh, shin] = self.leg;
        let back = [ANKLE + thigh + shin + 0.05, 0.1, 0.2, 0.22, 0.1].map(|up| up * Vec3::Y);
        line(&Joint::ALL[..5], None, &Vec::from_iter(names.iter().map(|name| name.to_string())), &back);
        for (side, word) in Side::BOTH.into_iter().zip(["Left", "Right"]) {
            let sided = |name: &&str| {
                name.replace('<', word).replace('>', &word[..1]).replace('#', &(side as usize).to_string())
            };
            let (names, out) = (Vec::from_iter(names.iter().map(sided)), side.outward());
            let arm = out * self.droop.cos() - Vec3::Y * self.droop.sin();
            let steps = [0.04 * out + 0.15 * Vec3::Y, 0.14 * out, 0.3 * arm, 0.27 * arm];
            line(&[&[side.shoulder()], &side.arm()[..]].concat(), Some(Joint::Chest), &names[5..], &steps);
            let steps =
                [0.1 * out - 0.05 * Vec3::Y, -thigh * Vec3::Y, -shin * Vec3::Y, vec3(0.0, -0.08, 0.14)];
            line(&[&side.leg()[..], &[side.toes()]].concat(), Some(Joint::Hips), &names[9..], &steps);
        }
        let skinned =
            Skinned { skin: Arc::default(), bindings: Vec::new(), parts: Vec::new(), paints: Vec::new() };
        (Model::new(skeleton, Body::Skinned(skinned)), bones)
    }
}

/// A plain figure's. In a second it squats on both feet, and brings its left arm straight ahead.
fn library() -> Model {
    let (mut model, bones) = PLAIN.model();
    let shares: Arc<[f32]> = (0..=20).map(|step| step as f32 / 20.0).collect();
    let keys = |joint, turn: &dyn Fn(f32) -> Quat| {
        let keys = Keys::new(
            shares.clone(),
            shares.iter().map(|&share| turn(share)).collect(),
            Interpolation::Linear,
        );
        Channel { bone: bones[&joint], curve: Curve::Rotation(keys.unwrap()) }
    };
    let mut channels = vec![keys(Joint::LeftUpperArm, &|share| Quat::from_rotation_y(-FRAC_PI_2 * share))];
    for side in Side::BOTH {
        let bends = side.leg().into_iter().zip([-0.9, 1.8, -0.9]);
        channels.extend(bends.map(|(joint, bend)| keys(joint, &|share| Quat::from_rotation_x(bend * share))));
    }
    let hips =
        |share: &f32| vec3(0.0, ANKLE + 0.05 + 0.85 * (0.9 * share).cos(), -0.05 * (0.9 * share).sin());
    let hips = Keys::new(shares.clone(), shares.iter().map(hips).collect(), Interpolation::Linear).unwrap();
    channels.push(Channel { bone: bones[&Joint::Hips], curve: Curve::Translation(hips) });
    model.clips.push(Arc::new(Clip::new("Jab".into(), Flicks::SECOND, Flicks::FRAME, || channels)));
    model
}

fn with_clips(model: Model, clips: Model, settings: tuning::Model) -> Character {
    let mut cast = Cast::default();
    let file = ModelFile { own: Content::new(Vec::new()), beside: Default::default() };
    cast.set("clips.glb".into(), Some(Loaded { file, model: clips.into(), paths_read: Vec::new() }));
    Character::new(model.into(), &cast, &tuning::Model { clip_files: vec!["clips.glb".into()], ..settings })
}

/// In the space that the figure was built in.
fn places(build: Build, character: &Character, clip: &str, seconds: f64) -> impl Fn(Joint) -> Vec3 + use<> {
    let skeleton = &character.model.skeleton;
    let pose =
        character.clip(character.find(&clip.into()).unwrap()).pose(skeleton, Flicks::from_seconds(seconds));
    let back =
        Affine3A::from_scale_rotation_translation(Vec3::splat(build.unit), build.turn, Vec3::ZERO).inverse();
    let (places, bones) = (skeleton.places(&pose, back), build.model().1);
    move |joint| places[bones[&joint]].translation.into()
}

#[track_caller]
fn assert_squats_and_jabs(build: Build, character: &Character) {
    for seconds in [0.0, 0.5, 1.0] {
        let at = places(build, character, "Jab", seconds);
        for (foot, x) in [(Joint::LeftFoot, 0.1), (Joint::RightFoot, -0.1)] {
            assert!(
                at(foot).abs_diff_eq(vec3(x, ANKLE, 0.0), 0.012),
                "{}: {} at {seconds}",
                build.names,
                at(foot)
            );
        }
    }
    let at = places(build, character, "Jab", 1.0);
    let [left, right] = Side::BOTH.map(|side| at(side.arm()[2]) - at(side.arm()[0]));
    assert!(
        left.abs_diff_eq(0.57 * Vec3::Z, 0.01) && right.abs_diff_eq(-0.57 * Vec3::X, 0.01),
        "{}: {left} {right}",
        build.names
    );
    assert!(at(Joint::LeftLowerLeg).z > 0.3 * build.leg[0], "{}: its knee bends forward", build.names);
}

#[test]
fn each_rig_is_mapped_by_its_names_or_by_its_shape_however_it_is_turned() {
    for names in RIGS {
        for turn in [
            Quat::IDENTITY,
            Quat::from_rotation_y(PI),
            Quat::from_rotation_x(FRAC_PI_2),
            Quat::from_rotation_y(FRAC_PI_2),
        ] {
            let (model, bones) = Build { names, turn, droop: 0.8, ..PLAIN }.model();
            let mapping = Mapping::of(&model, std::iter::empty(), None);
            assert!(mapping.is_humanoid && mapping.bones == bones, "{names}, {turn}: {:?}", mapping.bones);
            assert_eq!(mapping.are_sides_guessed, names.contains('#'));
        }
    }
}

#[test]
fn a_clip_plays_alike_whatever_the_names_axes_rest_pose_proportions_unit_and_facing() {
    let turns =
        [Quat::from_rotation_y(PI), Quat::from_rotation_x(FRAC_PI_2), Quat::IDENTITY].into_iter().cycle();
    for ((names, turn), (leg, droop)) in
        RIGS.into_iter().zip(turns).zip([([0.2, 0.25], 0.8), ([0.6, 0.4], 1.5)].into_iter().cycle())
    {
        let build = Build { names, leg, droop, turn, unit: 100.0, is_twisted: true };
        assert_squats_and_jabs(build, &with_clips(build.model().0, library(), Default::default()));
    }
}

#[test]
fn a_file_that_rests_in_a_frame_of_its_clip_lends_that_clip_all_the_same() {
    let mut clips = library();
    let pose = clips.clips[0].pose(&clips.skeleton, Flicks::from_seconds(0.8));
    let mut skeleton = Skeleton::default();
    for bone in clips.skeleton.ids() {
        skeleton.add(&clips.skeleton[bone].name, clips.skeleton[bone].parent, pose[bone]);
    }
    clips.skeleton = skeleton;
    let build = Build { names: RIGS[4], droop: 0.8, is_twisted: true, ..PLAIN };
    assert_squats_and_jabs(build, &with_clips(build.model().0, clips, Default::default()));
}

#[test]
fn a_wrong_guess_is_mended_in_the_model_or_in_a_clip_file() {
    let build = Build { names: RIGS[3], ..PLAIN };
    let given = |joint, bone: Option<&str>, file: Option<&str>| JointBone {
        joint,
        bone: bone.map(Into::into),
        clip_file: file.map(Into::into),
    };
    let mended =
        |bones| with_clips(build.model().0, library(), tuning::Model { bones, ..Default::default() });
    let stiff = mended(vec![given(Joint::LeftLowerLeg, None, None), given(Joint::Head, Some("Neck"), None)]);
    let bones = &stiff.rigs()[0].mapping.bones;
    assert_eq!(
        (bones.get(&Joint::LeftLowerLeg), &*stiff.model.skeleton[bones[&Joint::Head]].name),
        (None, "Neck")
    );
    let armless = mended(vec![given(Joint::LeftUpperArm, None, Some("clips.glb"))]);
    assert!(
        armless.find(&"Jab".into()).is_none()
            && armless.remarks().any(|remark| remark.contains("left upper arm"))
    );
    assert_eq!(
        mended(vec![given(Joint::Head, Some("Skull"), None)]).unknown_names(),
        [("bones", &"Skull".into())]
    );
}

#[test]
fn a_pad_or_a_pole_that_is_named_after_a_knee_is_no_shin() {
    let (mut model, bones) = PLAIN.model();
    model.skeleton.add("LeftKneePad", Some(bones[&Joint::LeftUpperLeg]), Transform::at(-0.4 * Vec3::Y));
    model.skeleton.add("Knee.R", None, Transform::at(vec3(-0.1, 0.5, 0.4)));
    assert!(Mapping::of(&model, std::iter::empty(), None).bones == bones);
}

#[test]
fn no_attack_gets_a_clip_that_is_for_something_else_and_an_earlier_clip_of_one_name_is_kept() {
    let named = |names: &[&str]| {
        let clip = |name: &&str| {
            Arc::new(Clip::new(name.to_string(), Flicks::SECOND, Flicks::FRAME, || {
                library().clips[0].channels().to_vec()
            }))
        };
        Model { clips: names.iter().map(clip).collect(), ..PLAIN.model().0 }
    };
    let library = named(&["Melee_Run", "Melee_Death", "Taking Punch", "Melee_Attack"]);
    let attacks = Tuning::default().attacks;
    let blows = attacks.iter().map(|(name, attack)| crate::guess::Blow::of(Some(name), attack));
    let character = with_clips(named(&["Melee_Attack"]), library, Default::default()).for_blows(blows);
    assert!(attacks.iter().all(
        |(name, attack)| character.clip_for(Some(name), attack) == character.find(&"Melee_Attack".into())
    ));
    assert!(character.find(&"Melee_Attack (earlier 1)".into()).is_some());
}

#[test]
fn a_quadruped_is_no_humanoid() {
    let (model, bones) = PLAIN.model();
    let mut skeleton = Skeleton::default();
    for bone in model.skeleton.ids() {
        let bend = Quat::from_rotation_x(FRAC_PI_2 * f32::from(bone == bones[&Joint::Spine]));
        skeleton.add(
            &model.skeleton[bone].name,
            model.skeleton[bone].parent,
            Transform { rotation: bend, ..model.skeleton[bone].rest },
        );
    }
    assert!(!Mapping::of(&Model { skeleton, ..model }, std::iter::empty(), None).is_humanoid);
}

#[test]
fn the_built_in_figures_clips_stand_in_for_those_that_a_humanoid_lacks() {
    let character = with_clips(PLAIN.model().0, library(), Default::default());
    let name = |clip: Option<ClipId>| &*character.clip(clip.unwrap()).name;
    let light = character.clip_for(None, &Tuning::default().attacks["light"]);
    assert_eq!(
        [name(character.role(Role::Idle)), name(character.role(Role::Run)), name(light)],
        ["Built-in idle", "Built-in run", "Jab"]
    );
    let [standing, dead] = [("Built-in idle", 1.0), ("Built-in death", 9.0)]
        .map(|(clip, at)| places(PLAIN, &character, clip, at));
    assert!(
        (standing(Joint::LeftFoot).y - ANKLE).abs() < 0.01
            && standing(Joint::LeftHand).y < standing(Joint::LeftUpperArm).y - 0.3
    );
    assert!(
        (0.05..0.3).contains(&dead(Joint::Hips).y) && (0.05..0.3).contains(&dead(Joint::Head).y),
        "it lies on the floor"
    );
}
