//! Everything that the user can change while a run goes on: values, marks and attachments.

use crate::files::Asset;
use crate::message::Message;
use crate::notice::Warning;
use crate::params::{Param, Value};
use crate::scene::{
    Action, Attachment, AttachmentKind, Attachments, Form, Layout, Metric, Preset, SceneInfo,
};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Controls {
    pub scene: &'static SceneInfo,
    /// In the order of [`Self::params`].
    pub values: Vec<f64>,
    pub layout: Layout,
    pub attachments: Attachments,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Set {
        param: Param,
        value: f64,
    },
    Act(Action),
    /// With no attachment, it takes away the one of this name.
    Attach {
        name: &'static str,
        attachment: Option<Arc<Attachment>>,
    },
}

/// Pairs that are part of the program, and so need no cleaning.
fn own_pairs(pairs: &str) -> impl Iterator<Item = (&str, &str)> {
    pairs.split('&').filter_map(|pair| pair.split_once('='))
}

impl Controls {
    /// The table's defaults, with no marks and no attachments.
    pub fn new(scene: &'static SceneInfo) -> Self {
        let values = scene.params.iter().map(|param| param.default).collect();
        Self { scene, values, layout: Layout::default(), attachments: Attachments::new() }
    }

    pub fn of(scene: &'static SceneInfo, preset: &Preset) -> Self {
        const TESTED: &str = "a test opens every preset";
        let layout = Layout::read(preset.layout, scene.marks).expect(TESTED);
        let mut controls = Self { layout, ..Self::new(scene) };
        for &(name, text) in preset.attachments {
            controls.attach(name, scene.attachment(name).expect(TESTED).read(text).expect(TESTED));
        }
        controls.assign_all(preset.values);
        controls
    }

    /// What a preset gives once it has these attachments. A link holds what differs from that, and a reset
    /// goes back to it.
    pub fn with_attachments(mut self, attachments: &Attachments) -> Self {
        for kind in self.scene.attachments {
            self.attach(kind.name, attachments.get(kind.name).cloned());
        }
        self
    }

    /// Without the marks that exist only under a finger.
    pub fn lasting(&self) -> Self {
        Self { layout: self.layout.lasting(), ..self.clone() }
    }

    /// The scene's table, then what the attachments add to it.
    pub fn params(&self) -> impl Iterator<Item = &Param> {
        self.scene.params.iter().chain(self.attachments.values().flat_map(|attachment| &attachment.params))
    }

    pub fn metrics(&self) -> impl Iterator<Item = &Metric> {
        self.scene.metrics.iter().chain(self.attachments.values().flat_map(|attachment| &attachment.metrics))
    }

    /// A parameter and its place among the values. `Vision-Radius` finds `vision_radius`.
    pub fn row(&self, name: &str) -> Option<(usize, Param)> {
        let name = name.trim().to_lowercase().replace('-', "_");
        self.params().copied().enumerate().find(|(_, param)| param.name == name)
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.row(name).map(|(row, param)| param.value(self.values[row]))
    }

    pub fn assign(&mut self, name: &str, text: &str) -> Option<Warning> {
        let Some((row, param)) = self.row(name) else {
            return Some(Warning::unknown_name(self.scene.name, name, text));
        };
        let warning;
        (self.values[row], warning) = param.parse(text, self.values[row]);
        warning
    }

    /// `pairs` are part of the program, and so must be right.
    pub fn assign_all(&mut self, pairs: &str) {
        for (name, text) in own_pairs(pairs) {
            assert_eq!(self.assign(name, text), None);
        }
    }

    /// A parameter that the attachments had before keeps its value, unless its default has been rewritten.
    pub fn attach(&mut self, name: &'static str, attachment: Option<Arc<Attachment>>) {
        let own = self.scene.params.len();
        let before: Vec<(Param, f64)> = self.params().copied().zip(self.values.clone()).skip(own).collect();
        match attachment {
            Some(attachment) => self.attachments.insert(name, attachment),
            None => self.attachments.remove(name),
        };
        let value = |param: &Param| {
            let same = before.iter().find(|(old, _)| (old.name, old.default) == (param.name, param.default));
            same.map_or(param.default, |&(_, value)| param.nearest_allowed(value))
        };
        let added: Vec<f64> = self.params().skip(own).map(value).collect();
        self.values.splice(own.., added);
    }

    /// Whether the values are such that an attachment of this kind has an effect.
    pub fn uses(&self, kind: &AttachmentKind) -> bool {
        own_pairs(kind.implies).all(|(name, text)| self.get(name).is_some_and(|own| own.to_string() == text))
    }

    /// Whether this parameter has a say in that.
    pub fn selects(kind: &AttachmentKind, param: &Param) -> bool {
        own_pairs(kind.implies).any(|(name, _)| name == param.name)
    }

    /// The kind of attachment that is a file, if the scene takes one.
    pub fn file_kind(&self) -> Option<&'static AttachmentKind> {
        self.scene.attachments.iter().find(|kind| kind.is_file())
    }

    /// The same, if this file can be one.
    pub fn kind_for(&self, asset: &Asset) -> Option<&'static AttachmentKind> {
        self.file_kind().filter(|kind| kind.name == asset.kind())
    }

    pub fn needs_file(&self) -> bool {
        self.file_kind().is_some_and(|kind| self.uses(kind))
    }

    /// The hash of the attached file.
    pub fn file(&self) -> Option<&Attachment> {
        self.attachments.get(self.file_kind()?.name).map(Arc::as_ref)
    }

    /// The same on this file, if the scene takes it. Marks and units stay only if they were
    /// meant for it.
    pub fn with_file(&self, asset: &Asset) -> Option<Self> {
        let kind = self.kind_for(asset)?;
        let Form::File { units, is_floor, .. } = kind.form else { return None };
        let (mut next, file) = (self.clone(), AttachmentKind::file(asset.id));
        let replaces = self.file().is_some_and(|own| *own != file);
        for (row, param) in units.iter().filter_map(|name| self.row(name)).filter(|_| replaces) {
            next.values[row] = param.default;
        }
        next.attachments.retain(|name, _| !(replaces && units.contains(name)));
        if is_floor && (replaces || !self.uses(kind)) {
            next.layout = Layout::default();
        }
        next.assign_all(kind.implies);
        next.attach(kind.name, Some(file.into()));
        Some(next)
    }

    /// The same with this text, and with the values that give it an effect.
    pub fn with_text(&self, kind: &AttachmentKind, text: &str) -> Result<Self, Warning> {
        let mut next = self.clone();
        next.attach(kind.name, kind.read(text)?);
        if let Some(attachment) = next.attachments.get(kind.name).cloned() {
            next.assign_all(kind.implies);
            next.assign_all(&attachment.implies);
        }
        Ok(next)
    }

    /// What the setter would make of them.
    pub fn after_set(&self, name: &str, text: &str) -> Self {
        if let Some(kind) = self.scene.text_kind(name) {
            return self.with_text(kind, text).unwrap_or_else(|_| self.clone());
        }
        let mut next = self.clone();
        next.assign(name, text);
        next
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), Message> {
        match *change {
            Change::Set { param, value } => {
                let row = self.params().position(|own| own.name == param.name);
                row.into_iter().for_each(|row| self.values[row] = value);
            }
            Change::Act(action) => self.layout.apply(action)?,
            Change::Attach { name, ref attachment } => self.attach(name, attachment.clone()),
        }
        Ok(())
    }
}
