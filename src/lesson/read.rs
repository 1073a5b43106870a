//! From a lesson's text to its steps, with each fault at its line.

use super::checks::{Checks, names, none_of};
use super::margin::split_margin;
use super::model::{Answer, Block, BlockKind, FORMAT, Lesson, LessonFault, NamedProgram, Step};
use super::outline::{Piece, Placed, list_item, outline};
use crate::message::{Message, message};
use crate::notice::excerpt;
use crate::params::parse_number;
use crate::run::{MOST_UNPACKED_BYTES, pack};

const MOST_STEPS: usize = 40;
/// In a step: its blocks, and the lines of its checks.
const MOST_PARTS: usize = 60;
/// Characters in a block, the summary or the guide. The page's Markdown reader slows down on more.
const LONGEST_PROSE: usize = 10_000;
const MOST_FAULTS: usize = 20;
/// SVG is not among them, since it can hold a script.
const PICTURE_TYPES: [&str; 4] = ["png", "jpeg", "webp", "gif"];
/// What a link copied from the page may say about the page, and not about the scene.
const PAGE_NAMES: [&str; 6] = ["controls", "lesson", "lesson_text", "lesson_view", "step", "pupil"];

impl Lesson {
    /// Reads as much of a lesson as can be used. One with faults should not be given to pupils.
    pub fn read(text: &str) -> (Self, Vec<LessonFault>) {
        Reader::default().read(text)
    }

    /// Reads a translation of this lesson, which takes from it all but its words.
    pub fn translated(&self, text: &str) -> (Self, Vec<LessonFault>) {
        Reader { original: Some(self), ..Reader::default() }.read(text)
    }
}

#[derive(Default)]
struct Reader<'a> {
    original: Option<&'a Lesson>,
    lesson: Lesson,
    faults: Vec<LessonFault>,
    /// Lines that have not yet become a block, and the number of the first.
    prose: (usize, Vec<&'a str>),
    /// The line of the last step's heading, while that step is being read.
    step_line: Option<usize>,
}

pub(super) fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).collect()
}

impl<'a> Reader<'a> {
    fn read(self, text: &str) -> (Lesson, Vec<LessonFault>) {
        if text.len() > MOST_UNPACKED_BYTES {
            let cause = message!("lesson-large", "a lesson may take at most 1 MB, with its pictures");
            return (Lesson::default(), vec![LessonFault { line: 1, step: None, cause }]);
        }
        let lines = lines(text);
        let mut reader: Reader = self;
        reader.read_lines(&lines);
        let Reader { mut lesson, mut faults, original, .. } = reader;
        (lesson.id, lesson.edition) = match original {
            Some(original) => (original.id.clone(), original.edition.clone()),
            None => (format!("own-{}", slug(&lesson.title)), lesson.digest()),
        };
        faults.sort_by_key(|fault| fault.line);
        (lesson, faults)
    }

    fn fault(&mut self, line: usize, cause: Message) {
        let step = self.step_line.map(|_| self.lesson.steps.len() - 1);
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(LessonFault { line, step, cause });
        }
    }

    fn read_lines(&mut self, lines: &'a [&'a str]) {
        if let Some(original) = self.original {
            self.lesson.about = original.about.clone();
        }
        let mut guide = lines.len();
        for placed in outline(lines) {
            let line = placed.line;
            if placed.piece == Piece::Rule && self.step_line.is_some() {
                guide = line;
                break;
            }
            if matches!(placed.piece, Piece::Step(_)) && self.lesson.steps.len() == MOST_STEPS {
                let most = MOST_STEPS;
                self.fault(line, message!("lesson-many-steps", "a lesson has at most {most} steps", most));
                break;
            }
            if let Err(cause) = self.take(placed) {
                self.fault(line, cause);
            }
        }
        self.end_step();
        self.lesson.guide = self.bounded(guide + 1, &lines[guide..]);
        let count = self.lesson.steps.len();
        if self.lesson.title.is_empty() || count == 0 {
            let cause = message!("lesson-empty", "a lesson needs a title (# …) and at least one step (## …)");
            self.fault(1, cause);
        } else if let Some(wanted) = self.original.map(|own| own.steps.len()).filter(|&own| own != count) {
            let cause = message!(
                "lesson-other-steps",
                "it has {count} steps, and its original {wanted}",
                count,
                wanted
            );
            self.fault(1, cause);
        }
    }

    fn take(&mut self, Placed { piece, line, source }: Placed<'a>) -> Result<(), Message> {
        let info = match piece {
            Piece::Fenced { is_closed: false, .. } => {
                return Err(message!(
                    "lesson-open-fence",
                    "this block is never closed; end it with a line of ```"
                ));
            }
            Piece::Fenced { info, .. } => info.to_lowercase(),
            _ => String::new(),
        };
        let (language, name) = info.split_once(' ').unwrap_or((&info, ""));
        match (piece, language) {
            (Piece::Title(title), _) if self.lesson.title.is_empty() && self.step_line.is_none() => {
                self.lesson.title = title.into();
            }
            (Piece::Title(title) | Piece::Step(title), _) => return self.begin_step(line, title),
            (Piece::Fenced { lines, .. }, "about") => self.each_line(line, &lines, Self::read_about),
            (Piece::Fenced { lines, .. }, "checks") => {
                self.step()?;
                self.each_line(line, &lines[..lines.len().min(MOST_PARTS + 1)], |reader, text| {
                    reader.step()?.checks.read_line(text)
                });
                if lines.len() > MOST_PARTS {
                    return Err(too_many_parts());
                }
            }
            (Piece::Fenced { lines, .. }, "python") => {
                self.step()?.add_program(name.trim(), lines.join("\n"))?
            }
            (Piece::Scene(pairs), _) => self.step()?.set_scene(pairs)?,
            (Piece::Picture(text, address), _) => {
                let picture = Some(embedded(address)?.into());
                self.add(Block { picture, ..Block::new(BlockKind::Picture, text.into()) })?;
            }
            (Piece::Marked(mark, lines), _) => {
                self.bounded(line, &lines);
                self.add(Block::read(mark, &lines)?)?;
            }
            _ => {
                self.prose.0 = if self.prose.1.is_empty() { line } else { self.prose.0 };
                self.prose.1.extend(source);
            }
        }
        Ok(())
    }

    fn each_line(
        &mut self,
        fence: usize,
        lines: &[&str],
        read: impl Fn(&mut Self, &str) -> Result<(), Message>,
    ) {
        for (line, text) in (fence + 1..).zip(lines) {
            if let Err(cause) = read(self, text) {
                self.fault(line, cause);
            }
        }
    }

    fn read_about(&mut self, line: &str) -> Result<(), Message> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let whole = || {
            let given = excerpt(rest.trim());
            rest.trim()
                .parse()
                .map_err(|_| message!("lesson-not-whole", "“{given}” is no whole number", given))
        };
        let about = &mut self.lesson.about;
        match &*word.to_lowercase() {
            "" => {}
            "age" => about.age = Some(whole()?),
            "minutes" => about.minutes = Some(whole()?),
            "subject" => about.subject = rest.trim().into(),
            "language" => about.language = rest.trim().into(),
            "version" if whole()? <= FORMAT => {}
            "version" => {
                return Err(message!(
                    "lesson-newer",
                    "it was written by a newer Flurry; update Flurry, or reload the page"
                ));
            }
            _ => return Err(none_of(word, "age, minutes, subject, language, version")),
        }
        Ok(())
    }

    /// The lines as one text, without the blank ones at its ends.
    fn bounded(&mut self, line: usize, lines: &[&str]) -> String {
        let text = joined(lines);
        if text.chars().count() > LONGEST_PROSE {
            let most = LONGEST_PROSE;
            self.fault(
                line,
                message!("lesson-long-text", "a piece of text has at most {most} characters", most),
            );
        }
        text
    }

    fn step(&mut self) -> Result<&mut Step, Message> {
        let outside = || message!("lesson-outside-step", "this belongs in a step, after a heading (## …)");
        self.lesson.steps.last_mut().ok_or_else(outside)
    }

    fn end_prose(&mut self) {
        let (line, lines) = std::mem::take(&mut self.prose);
        let text = self.bounded(line, &lines);
        match self.lesson.steps.last_mut() {
            _ if text.is_empty() => {}
            Some(step) => step.blocks.push(Block::new(BlockKind::Text, text)),
            None => self.lesson.summary = text,
        }
    }

    fn add(&mut self, block: Block) -> Result<(), Message> {
        if self.step()?.blocks.len() >= MOST_PARTS {
            return Err(too_many_parts());
        }
        self.end_prose();
        self.step()?.blocks.push(block);
        Ok(())
    }

    fn begin_step(&mut self, line: usize, title: &str) -> Result<(), Message> {
        self.end_step();
        let id = slug(title);
        let is_taken = self.lesson.steps.iter().any(|step| slug(&step.title) == id);
        self.lesson.steps.push(Step { id, title: title.into(), ..Step::default() });
        self.step_line = Some(line);
        if title.is_empty() {
            return Err(message!("lesson-untitled-step", "this step needs a title"));
        }
        if is_taken {
            return Err(message!(
                "lesson-same-title",
                "an earlier step has this title, and answers are kept by title"
            ));
        }
        Ok(())
    }

    fn end_step(&mut self) {
        self.end_prose();
        let Some(line) = self.step_line else { return };
        let index = self.lesson.steps.len() - 1;
        let step = &mut self.lesson.steps[index];
        if let Some(original) = self.original.and_then(|original| original.steps.get(index)) {
            step.inherit(original);
        }
        step.complete();
        for cause in step.faults() {
            self.fault(line, cause);
        }
        self.step_line = None;
    }
}

fn too_many_parts() -> Message {
    message!("lesson-many-parts", "a step has at most {most} blocks, checks or programs", most = MOST_PARTS)
}

fn slug(title: &str) -> String {
    let lower = title.to_lowercase();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

fn joined(lines: &[&str]) -> String {
    let first = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(lines.len());
    lines[first..].join("\n").trim_end().into()
}

/// A picture's address, if the picture is in it.
fn embedded(address: &str) -> Result<&str, Message> {
    let parts = address.strip_prefix("data:image/").and_then(|rest| rest.split_once(";base64,"));
    let is_base64 =
        |data: &str| data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
    let is_sound = parts.is_some_and(|(kind, data)| PICTURE_TYPES.contains(&kind) && is_base64(data));
    is_sound.then_some(address).ok_or_else(|| {
        message!(
            "lesson-far-picture",
            "a lesson fetches nothing, so a picture must be inside it; add it in the editor"
        )
    })
}

impl Step {
    fn set_scene(&mut self, pairs: &str) -> Result<(), Message> {
        if !self.link.is_empty() {
            return Err(message!("lesson-two-scenes", "this step already has a scene"));
        }
        let pairs = pairs.replace("&amp;", "&");
        let is_for_page = |pair: &str| PAGE_NAMES.contains(&pair.split('=').next().unwrap_or(pair));
        self.link = pairs.split('&').filter(|pair| !is_for_page(pair)).collect::<Vec<_>>().join("&");
        self.controls =
            pairs.split('&').filter_map(|pair| pair.strip_prefix("controls=")).flat_map(names).collect();
        Ok(())
    }

    fn add_program(&mut self, name: &str, source: String) -> Result<(), Message> {
        if self.programs.len() == MOST_PARTS {
            return Err(too_many_parts());
        }
        if name.is_empty() && self.program.is_none() {
            self.program = Some(source);
        } else if !name.is_empty() && self.programs.iter().all(|program| program.name != name) {
            self.programs.push(NamedProgram { name: name.into(), source });
        } else {
            return Err(message!(
                "lesson-two-programs",
                "this step already has such a program; name this one, as in ```python solution, or mark an example ```py"
            ));
        }
        Ok(())
    }

    /// Takes from the step that this translates whatever it does not give itself.
    fn inherit(&mut self, original: &Self) {
        self.id.clone_from(&original.id);
        if self.link.is_empty() {
            (self.link, self.controls) = (original.link.clone(), original.controls.clone());
        }
        if self.checks == Checks::default() {
            (self.checks, self.programs) = (original.checks.clone(), original.programs.clone());
        }
        self.program = self.program.take().or_else(|| original.program.clone());
        let answers = self.blocks.iter_mut().filter_map(|block| block.answer.as_mut());
        for pair in answers.zip(original.blocks.iter().filter_map(|block| block.answer.as_ref())) {
            match pair {
                (Answer::Choice { right, .. }, Answer::Choice { right: known, .. }) => *right = *known,
                (
                    Answer::Number { right, margin, .. },
                    Answer::Number { right: known, margin: about, .. },
                ) => {
                    (*right, *margin) = (*known, *about);
                }
                _ => {}
            }
        }
    }

    /// Works out the keys and the start.
    fn complete(&mut self) {
        for index in 0..self.blocks.len() {
            let kind = self.blocks[index].kind;
            let number = self.blocks[..index].iter().filter(|block| block.kind == kind).count();
            self.blocks[index].key = format!("{} {} {number}", self.id, kind.name());
        }
        let lacks = |name: &str| !self.link.split('&').any(|pair| pair.starts_with(name));
        let added = [lacks("seed=").then(|| "&seed=1".into()), lacks("paused=1").then(|| "&paused=1".into())];
        let program = self.program.as_ref().map(|source| format!("&model=program&program={}", pack(source)));
        self.start = [Some(self.link.clone())].into_iter().chain(added).chain([program]).flatten().collect();
    }

    fn faults(&self) -> Vec<Message> {
        let asks = self.blocks.iter().any(|block| block.kind == BlockKind::Challenge);
        let Checks { solutions, wrong, forbidden, .. } = &self.checks;
        let needs_goal = asks || !(solutions.is_empty() && wrong.is_empty() && forbidden.is_empty());
        let faults = [
            self.link.is_empty().then(|| {
                message!(
                    "lesson-no-scene",
                    "this step has no scene; put a link such as [Scene](#scene=flock) on a line of its own"
                )
            }),
            (needs_goal && !self.checks.has_challenge())
                .then(|| message!("lesson-no-goal", "this step has a challenge or a solution, but no goal")),
            (self.checks.has_challenge() && !asks).then(|| {
                message!("lesson-no-challenge", "this step has a goal, but no [!challenge] that states it")
            }),
        ];
        faults.into_iter().flatten().collect()
    }
}

impl Block {
    fn new(kind: BlockKind, text: String) -> Self {
        Self { kind, key: String::new(), text, picture: None, answer: None }
    }

    fn read(mark: &str, lines: &[&str]) -> Result<Self, Message> {
        let known = BlockKind::MARKED;
        let kind = known.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(mark.trim()));
        let kind = kind.ok_or_else(|| none_of(mark, &known.map(BlockKind::name).join(", ")))?;
        let lines =
            &lines[..lines.iter().rposition(|line| !line.trim().is_empty()).map_or(1, |last| last + 1)];
        let (asked, answer) = match kind {
            BlockKind::Predict | BlockKind::Question => {
                Answer::read(lines).map(|(end, own)| (end, Some(own)))?
            }
            BlockKind::Explain => (lines.len(), Some(Answer::Text)),
            _ => (lines.len(), None),
        };
        Ok(Self { answer, ..Self::new(kind, joined(&lines[..asked])) })
    }
}

impl Answer {
    /// The form that a question's last lines give, and how many lines come before them.
    fn read(lines: &[&str]) -> Result<(usize, Self), Message> {
        if let [_, .., last] = lines
            && let Some(text) = last.trim().strip_prefix('=')
        {
            let number = Self::number(text).ok_or_else(|| {
                let given = excerpt(last.trim());
                message!(
                    "lesson-not-number",
                    "“{given}” should be like “= 1.5 ± 0.1 m/s”, or “= ? m/s”",
                    given
                )
            })?;
            return Ok((lines.len() - 1, number));
        }
        let is_listed =
            |line: &&str| list_item(line).is_some() || line.trim().is_empty() || line.starts_with("  ");
        let tail = lines.len() - lines[1..].iter().rev().take_while(|line| is_listed(line)).count();
        let Some(first) = (tail..lines.len()).find(|&index| list_item(lines[index]).is_some()) else {
            return Ok((lines.len(), Self::Text));
        };
        let (mut choices, mut right) = (Vec::<String>::new(), None);
        for line in lines[first..].iter().filter(|line| !line.trim().is_empty()) {
            let Some(item) = list_item(line) else {
                choices.last_mut().into_iter().for_each(|choice| *choice += &format!(" {}", line.trim()));
                continue;
            };
            let ticked = item.strip_prefix("[x]").or_else(|| item.strip_prefix("[X]"));
            if ticked.is_some() && right.replace(choices.len()).is_some() {
                return Err(message!("lesson-two-right", "only one choice may be ticked as right"));
            }
            choices.push(ticked.or_else(|| item.strip_prefix("[ ]")).unwrap_or(item).trim().into());
        }
        Ok((first, Self::Choice { choices, right }))
    }

    fn number(text: &str) -> Option<Self> {
        let (value, rest) = split_margin(text).map_or((None, text), |(value, rest)| (Some(value), rest));
        let (first, unit) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
        let (right, margin) = match value {
            Some(value) => (Some(parse_number(value)?), parse_number(first)?.abs()),
            None if first == "?" => (None, 0.0),
            None => (Some(parse_number(first)?), 0.0),
        };
        Some(Self::Number { unit: unit.trim().into(), right, margin })
    }
}
