use super::{frames, number};
use crate::time::Duration;
use crate::tuning::{Name, Shape, Timebase};

fn label() -> Shape {
    Shape::Label.optional()
}

section! {
    Model {
        /// A .glb, .gltf, .vrm or .fbx file, relative to the tuning's file. A take keeps a copy.
        file: Option<Name> = None => Shape::File.optional();
        /// More files of clips. A humanoid plays any humanoid's, and any other model those of its own skeleton.
        clip_files: Vec<Name> = Vec::new() => Shape::Files;
        /// Textures that its file does not name, or that lie outside its folder.
        textures: Vec<ModelTexture> = Vec::new(), absent Vec::new() => Shape::List(ModelTexture::fields);
        /// The bones of a humanoid's joints, where they are guessed wrongly.
        bones: Vec<JointBone> = Vec::new(), absent Vec::new() => Shape::List(JointBone::fields);
        /// How tall it stands as the player, or as a zombie of the usual radius. Otherwise it is guessed.
        height: Option<f64> = None => number(0.05, 100.0, (0.3, 3.0), "tiles").optional();
        /// How far it must turn to look ahead. Otherwise it is guessed.
        facing: Option<f64> = None => number(-360.0, 360.0, (-180.0, 180.0), "°").optional();
        /// The axis of the file that points up. Otherwise it is guessed.
        up: Option<UpAxis> = None => Shape::Choice(UpAxis::WORDS).optional();
        /// The parts that are not drawn. Otherwise spare weapons and shields are hidden.
        hidden: Option<Vec<Name>> = None => Shape::Labels.optional();
        /// The bone or part that strikes, in all but a kick, a punch or a bite. Otherwise it is found for each clip.
        weapon: Option<Name> = None => label();
        /// The clip for standing. Each clip that is not given is guessed from the names.
        idle: Option<Name> = None => label();
        /// The clip for moving, where its pace is nearer to the figure's speed than the run's.
        walk: Option<Name> = None => label();
        /// The clip for moving fast.
        run: Option<Name> = None => label();
        /// The clip for each attack that names none of its own.
        attack: Option<Name> = None => label();
        /// The clip for the upper body while it fires.
        shoot: Option<Name> = None => label();
        /// The clip for a dodge.
        dodge: Option<Name> = None => label();
        /// The clip for flying through the air.
        jump: Option<Name> = None => label();
        /// The clip for reeling from a blow.
        hurt: Option<Name> = None => label();
        /// The clip for dying.
        death: Option<Name> = None => label();
        /// How far one cycle of its walk or run takes it. Otherwise that is measured, so that feet do not slide.
        stride: Option<f64> = None => number(0.05, 100.0, (0.3, 5.0), "tiles").optional();
        /// How long one clip takes to blend into the next.
        blend: Duration = frames(6.0) => Shape::duration(0.5), clock(Timebase::Player);
    }
}

section! {
    ModelTexture {
        /// A PNG, JPEG, WebP, TGA or BMP file, relative to the tuning's file. A take keeps a copy.
        file: Option<Name> = None => Shape::File.optional();
        /// The material whose colour it is. Otherwise its name decides where it goes.
        material: Option<Name> = None => label();
    }
}

section! {
    JointBone {
        /// The joint of a humanoid.
        joint: Joint = Joint::Hips => Shape::Choice(Joint::WORDS);
        /// Its bone. With none, the skeleton has no such joint.
        bone: Option<Name> = None => label();
        /// The name of the clip file whose skeleton this is about. Otherwise it is about the model's own.
        clip_file: Option<Name> = None => label();
    }
}

keywords! {
    /// A parent comes before its children.
    Joint {
        Hips = "hips",
        Spine = "spine",
        Chest = "chest",
        Neck = "neck",
        Head = "head",
        LeftShoulder = "left_shoulder",
        LeftUpperArm = "left_upper_arm",
        LeftLowerArm = "left_lower_arm",
        LeftHand = "left_hand",
        RightShoulder = "right_shoulder",
        RightUpperArm = "right_upper_arm",
        RightLowerArm = "right_lower_arm",
        RightHand = "right_hand",
        LeftUpperLeg = "left_upper_leg",
        LeftLowerLeg = "left_lower_leg",
        LeftFoot = "left_foot",
        LeftToes = "left_toes",
        RightUpperLeg = "right_upper_leg",
        RightLowerLeg = "right_lower_leg",
        RightFoot = "right_foot",
        RightToes = "right_toes",
    }
}

keywords! {
    UpAxis {
        Y = "y",
        Z = "z",
    }
}

impl Model {
    /// Its own file, and then those of its further clips and its textures.
    pub fn files(&self) -> impl Iterator<Item = &Name> {
        self.file.iter().chain(&self.clip_files).chain(self.textures.iter().flat_map(|own| &own.file))
    }
}
