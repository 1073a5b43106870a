//! What users bring to the flock: a rule or a whole program of their own, what prey have learned, and tracks.

use super::formula::Formula;
use super::policy::Policy;
use crate::notice::Warning;
use crate::params::{Applies, Kind, Param, intern, number};
use crate::program::{Program, Slider};
use crate::scene::{Attachment, AttachmentKind, Form, Metric};

pub(super) const ATTACHMENTS: &[AttachmentKind] = &[
    AttachmentKind {
        name: "formula",
        implies: "",
        form: Form::Text { read: formula, applies: Applies::Live, typed: true },
    },
    AttachmentKind {
        name: "policy",
        implies: "model=prey&behaviour=learned",
        form: Form::Text { read: policy, applies: Applies::Restart, typed: false },
    },
    AttachmentKind {
        name: "program",
        implies: "model=program",
        form: Form::Text { read: program, applies: Applies::Live, typed: false },
    },
    AttachmentKind {
        name: "tracks",
        implies: "model=tracks",
        form: Form::File {
            units: &["track_scale", "frame_rate"],
            scales: &[],
            lengths: |_| 0,
            is_floor: false,
        },
    },
];

fn formula(text: &str) -> Result<Attachment, Warning> {
    Ok(Attachment::new(Formula::checked(text)?, Formula::read(text)?))
}

fn policy(text: &str) -> Result<Attachment, Warning> {
    let policy = Policy::parse(text).map_err(|(_, cause)| Warning::unreadable("policy", cause))?;
    let [senses, reward] = policy.names();
    Ok(Attachment::new(policy.text(), policy).implying(format!("senses={senses}&reward={reward}")))
}

fn program(text: &str) -> Result<Attachment, Warning> {
    let program = Program::compile(text)
        .map_err(|fault| Warning::bad_text("program", fault.line, fault.column, fault.message))?;
    let params = program.sliders.iter().map(control).collect();
    let metrics = program.metrics().map(|name| Metric::live(intern(&name), "")).collect();
    Ok(Attachment::new(program.text().to_owned(), program).with_params(params).with_metrics(metrics))
}

fn control(slider: &Slider) -> Param {
    // By way of the shortest decimal, so that 0.1 is not shown as 0.10000000149.
    let written = |value: f32| value.to_string().parse().unwrap_or(f64::from(value));
    let is_whole = slider.step >= 1.0
        && [slider.start, slider.least, slider.most, slider.step].iter().all(|own| own.fract() == 0.0);
    Param {
        name: intern(&slider.name),
        group: "program",
        kind: if is_whole { Kind::Integer } else { Kind::Number },
        applies: if slider.restarts { Applies::Restart } else { Applies::Live },
        ..number(written(slider.least), written(slider.most), written(slider.start)).main()
    }
}
