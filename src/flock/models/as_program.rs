//! The textbook models' rules at the present settings, written as programs.

use crate::flock::settings::{Dimensions, Eyes, ModelName, SeparationForm, Settings, Zones};

/// `None` for the other models, and for topological neighbours with a blind angle in front, which a program
/// cannot ask for.
pub(in crate::flock) fn as_program(settings: &Settings) -> Option<String> {
    let is_blind_ahead = settings.view_angles()[0] > 0.0;
    match settings.model {
        ModelName::Couzin => Some(couzin(settings)),
        _ if is_blind_ahead && settings.nearest().is_some() => None,
        ModelName::Reynolds => Some(reynolds(settings)),
        ModelName::Vicsek => Some(vicsek(settings)),
        _ => None,
    }
}

/// A line that gives a slider the range of a parameter's control.
fn slider(name: &str, value: f32) -> String {
    let row = Settings::TABLE.iter().find(|row| row.name == name).expect("it is in the table");
    format!("{name} = slider({value}, {}, {})\n", row.min, row.max)
}

/// The top speed, and the head of the species' function.
fn species(s: &Settings, sight: &str) -> String {
    let (speed, view) = (s.speed, 2.0 * s.view_angles()[1]);
    format!("top_speed = {speed}\n\n@species(speed=top_speed, sight={sight}, view={view})\ndef bird(me):\n")
}

/// The end of a generator over `animals`, or over those of them that are farther than `beyond`.
fn over(s: &Settings, animals: &str, beyond: Option<&str>) -> String {
    let blind = Some(s.view_angles()[0]).filter(|&angle| s.eyes == Eyes::Lateral && angle > 0.0);
    let tests = [
        beyond.map(|radius| format!("other.distance > {radius}")),
        blind.map(|angle| format!("dot(unit(other.offset), me.forward) <= cos({angle} * pi / 180)")),
    ];
    let tests = Vec::from_iter(tests.into_iter().flatten()).join(" and ");
    format!("for other in {animals}{}{tests}", if tests.is_empty() { "" } else { " if " })
}

/// The heading, turned aside by an angle: to the left in a plane, and any way in space.
fn turned(s: &Settings, angle: &str) -> String {
    let axis = if s.dimensions == Dimensions::Three { ", cross(heading, random_direction())" } else { "" };
    format!("rotate(heading, {angle}{axis})")
}

fn reynolds(s: &Settings) -> String {
    let [separation, alignment, cohesion] = s.weights();
    let sliders =
        [("separation", separation), ("alignment", alignment), ("cohesion", cohesion), ("noise", s.noise)];
    let mut text = sliders.map(|(name, value)| slider(name, value)).concat();
    text += &format!("near = {}\n", s.separation_radius);
    let (sight, [close, aligning, cohering]) = if let Some(count) = s.nearest() {
        text += &format!("far = {}\n", s.cohesion_radius);
        let all = over(s, &format!("nearest({count})"), None);
        ("inf".into(), [format!("{all} if other.distance <= near"), all.clone(), all])
    } else {
        text += &format!("midway = {}\nfar = {}\n", s.alignment_radius, s.cohesion_radius);
        // No rule looks farther than the bird sees.
        let radii =
            [("near", s.separation_radius), ("midway", s.alignment_radius), ("far", s.cohesion_radius)];
        let [near, midway, far] =
            radii.map(
                |(name, radius)| {
                    if radius > s.vision_radius { s.vision_radius.to_string() } else { name.into() }
                },
            );
        let wider = if s.alignment_radius > s.separation_radius { &midway } else { &near };
        let band = |radius: &str, inner: Option<&str>| {
            over(s, &format!("neighbours(within={radius})"), inner.filter(|_| s.zones == Zones::Banded))
        };
        (
            s.vision_radius.to_string(),
            [band(&near, None), band(&midway, Some(&near)), band(&far, Some(wider))],
        )
    };
    let is_inverse = s.separation_form == SeparationForm::Inverse;
    let push = if is_inverse { " / other.distance ** 2" } else { "" };
    let own = if s.varies_speed() && s.inertia { " - me.velocity" } else { "" };
    text += &species(s, &sight);
    text += &format!(
        "    apart = sum(-other.offset{push} {close})
    along = mean(other.velocity{own} {aligning})
    together = mean(other.offset {cohering})

    total = separation + alignment + cohesion
"
    );
    if s.inertia {
        let by = if is_inverse { "*" } else { "/" };
        return text
            + &format!(
                "    steer(separation / total * apart {by} near, \"separation\")
    steer(alignment / total * along / top_speed, \"alignment\")
    steer(cohesion / total * together / far, \"cohesion\")
    steer(noise * random_direction(), \"noise\")
"
            );
    }
    let slowest = if s.varies_speed() { s.min_speed } else { 1.0 };
    text + &format!(
        "    move = (separation * apart + alignment * along * dt + cohesion * together) / total
    move += noise * random_direction()
    heading = unit(move) if length(move) > 0 else me.forward
    me.velocity = heading * clamp(length(move) / dt, {slowest} * top_speed, top_speed)
"
    )
}

fn vicsek(s: &Settings) -> String {
    let (sight, animals) = match s.nearest() {
        Some(count) => ("inf".into(), format!("nearest({count})")),
        None => (s.vision_radius.to_string(), "neighbours()".into()),
    };
    let heading = match s.alignment_on {
        true => format!("unit(me.velocity + sum(other.velocity {}))", over(s, &animals, None)),
        false => "me.forward".into(),
    };
    let (head, turned) = (slider("eta", s.eta) + &species(s, &sight), turned(s, "eta * (random() - 0.5)"));
    format!("{head}    heading = {heading}\n    me.velocity = top_speed * {turned}\n")
}

fn couzin(s: &Settings) -> String {
    let sliders = [
        ("orientation_width", s.orientation_width),
        ("attraction_width", s.attraction_width),
        ("turn_rate", s.turn_rate),
        ("turn_error", s.turn_error),
    ];
    let sliders = sliders.map(|(name, value)| slider(name, value)).concat();
    let sum = |is_on: bool, term: &str, animals: &str, beyond| match is_on {
        true => format!("sum({term} {})", over(s, animals, beyond)),
        false => "vector(0, 0)".into(),
    };
    let away = sum(s.separation_on, "-unit(other.offset)", "neighbours(within=near)", None);
    let along = sum(s.alignment_on, "other.forward", "neighbours(within=midway)", Some("near"));
    let toward = sum(s.cohesion_on, "unit(other.offset)", "neighbours()", Some("midway"));
    let (near, turned) = (s.separation_radius, turned(s, "turn_error * gauss()"));
    let species = species(s, "midway + attraction_width");
    format!(
        "{sliders}near = {near}
midway = near + orientation_width
{species}    away = {away}
    along = {along}
    toward = {toward}

    if length(away) > 0:
        heading = unit(away)
    elif length(along) > 0:
        heading = unit(unit(along + me.forward) + unit(toward))
    elif length(toward) > 0:
        heading = unit(toward)
    else:
        heading = me.forward
    heading = {turned}

    sharpest = turn_rate * pi / 180 * dt
    ahead = dot(heading, me.forward)
    if ahead < cos(sharpest):
        aside = unit(heading - ahead * me.forward)
        heading = cos(sharpest) * me.forward + sin(sharpest) * aside
    me.velocity = top_speed * heading
"
    )
}
