//! The flags that say how a file becomes a walk graph. Each sets the crowd's parameter of its name.

use crate::failure::Failure;
use flurry::{Navigator, Opened, Run};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Walk graph (`flurry params crowd` has the ranges and defaults)")]
pub struct Ground {
    /// Metres in one unit of a mesh
    #[arg(long, value_name = "M")]
    scale: Option<String>,
    /// The axis of a mesh that points up
    #[arg(long, value_name = "y|z")]
    up: Option<String>,
    /// Metres across a whole picture of a plan
    #[arg(long, value_name = "M")]
    picture_width: Option<String>,
    /// How a picture becomes walls, such as threshold:140,thin:3,invert:0,windows:1
    #[arg(long, value_name = "ITEM,...")]
    tracing: Option<String>,
    /// Metres across one cell of a .map
    #[arg(long, value_name = "M")]
    cell_size: Option<String>,
    /// The distance between nodes; 0 chooses it by the size of the scene
    #[arg(long, value_name = "M")]
    spacing: Option<String>,
    /// The headroom that a node needs
    #[arg(long, value_name = "M")]
    body_height: Option<String>,
    /// The narrowest gap that can be passed
    #[arg(long, value_name = "M")]
    body_width: Option<String>,
    /// The highest step that can be taken
    #[arg(long, value_name = "M")]
    step_height: Option<String>,
    /// The steepest ground that can be walked
    #[arg(long, value_name = "DEGREES")]
    slope: Option<String>,
}

impl Ground {
    /// `more` are further parameters. Flags come before what a run file says.
    pub fn navigator(&self, opened: Opened, more: &[(&str, Option<&str>)]) -> Result<Navigator, Failure> {
        let own = [
            ("scale", &self.scale),
            ("up", &self.up),
            ("picture_width", &self.picture_width),
            ("tracing", &self.tracing),
            ("cell_size", &self.cell_size),
            ("spacing", &self.spacing),
            ("body_height", &self.body_height),
            ("body_width", &self.body_width),
            ("step_height", &self.step_height),
            ("slope", &self.slope),
        ];
        let mut link = opened.link.unwrap_or("scene=crowd&plan=map".into()) + "&count=1";
        // Trying the flags on a scene that needs no bake refuses a bad one at once.
        let (mut trial, _) = Run::open("scene=crowd&plan=drawn&width=4&depth=4&count=1", None);
        for (name, text) in own.map(|(name, text)| (name, text.as_deref())).iter().chain(more) {
            let Some(text) = text else { continue };
            if let Some(notice) = trial.set(name, text) {
                let message = notice.to_string();
                return Err(Failure::Input(message.split(" Using ").next().unwrap_or_default().into()));
            }
            let value = trial.get(name).map(|value| value.to_string());
            link += &format!("&{name}={}", value.as_deref().or(trial.attachment(name)).unwrap_or_default());
        }
        let (run, notices) = Run::open(&link, opened.asset);
        if let Some(notice) = notices.iter().find(|notice| notice.is_serious()) {
            return Err(Failure::Input(notice.to_string()));
        }
        let no_graph = || {
            Failure::Input(format!("this run is of the {} scene, which has no walk graph", run.info().name))
        };
        Ok(run.navigator().ok_or_else(no_graph)??)
    }
}
