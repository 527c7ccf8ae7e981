//! Fonts, colours and spacing.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Shadow, Stroke, TextStyle,
    Theme, vec2,
};
use timewright_base::palette::{ACCENT, BAD, hex};

pub const BACKDROP: Color32 = hex(0x0f1015);
pub const WELL: Color32 = hex(0x121319);
pub const PANEL: Color32 = hex(0x181a21);
pub const CARD: Color32 = hex(0x1f222b);
pub const CONTROL: Color32 = hex(0x2c303c);
pub const HOVERED: Color32 = hex(0x3a3f4f);
pub const LINE: Color32 = hex(0x2a2d38);
pub const TEXT: Color32 = hex(0xe9ebf2);
pub const SOFT: Color32 = hex(0xaeb3c2);
pub const FAINT: Color32 = hex(0x7d8396);
/// Behind text that lies over the picture.
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(10, 11, 16, 205);

const BOLD: &str = "bold";

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// For numbers that change while they are read: every digit is equally wide.
pub fn figures(size: f32) -> FontId {
    FontId::monospace(size)
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    for (name, family, weight) in
        [("plain", FontFamily::Proportional, 430.0), (BOLD, FontFamily::Name(BOLD.into()), 620.0)]
    {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        fonts.font_data.insert(
            name.into(),
            Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)),
        );
        fonts.families.insert(family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    fonts
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
    // The studio has its own keys for this, and remembers the scale.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, plain(11.0)),
            (TextStyle::Body, plain(12.5)),
            (TextStyle::Button, plain(12.5)),
            (TextStyle::Heading, bold(16.0)),
            (TextStyle::Monospace, figures(11.5)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 4.0);
        spacing.button_padding = vec2(8.0, 3.0);
        spacing.interact_size = vec2(22.0, 22.0);
        spacing.slider_rail_height = 4.0;
        spacing.tooltip_width = 320.0;
        spacing.combo_height = 330.0;
        spacing.window_margin = 16.into();
        spacing.menu_margin = 7.into();

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = CARD;
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        visuals.window_corner_radius = 10.into();
        visuals.menu_corner_radius = 7.into();
        visuals.window_shadow =
            Shadow { offset: [0, 10], blur: 32, spread: 0, color: Color32::from_black_alpha(130) };
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, ..visuals.window_shadow };
        visuals.extreme_bg_color = WELL;
        visuals.weak_text_color = Some(FAINT);
        visuals.error_fg_color = BAD;
        visuals.selection.bg_fill = hex(0x4d5670);
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        visuals.text_cursor.stroke.color = ACCENT;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;

        let widgets = &mut visuals.widgets;
        for (state, fill, text) in [
            (&mut widgets.noninteractive, CARD, SOFT),
            (&mut widgets.inactive, CONTROL, TEXT),
            (&mut widgets.hovered, HOVERED, Color32::WHITE),
            (&mut widgets.active, HOVERED, Color32::WHITE),
            (&mut widgets.open, HOVERED, TEXT),
        ] {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.fg_stroke = Stroke::new(1.2, text);
            state.bg_stroke = Stroke::NONE;
            state.corner_radius = 5.into();
            state.expansion = 0.0;
        }
        widgets.inactive.bg_fill = HOVERED;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}
