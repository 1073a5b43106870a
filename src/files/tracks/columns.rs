//! Which column of a table holds what, from the words of its headings and from the user's answers.

use crate::message::{Arg, Message, message};
use crate::notice::excerpt;
use std::collections::BTreeMap;

/// The first row of the flock's own tracks.
pub(crate) const OWN_HEADER: &str = "time,id,species,x,y,z,vx,vy,vz";
const AXES: [&str; 6] = ["x", "y", "z", "vx", "vy", "vz"];

/// From the surest to the least sure.
const ID_WORDS: [&str; 3] = [
    "track trackid tracklet trajectory piste",
    "id identity identifier identifiant",
    "animal individual ind object particle agent fish bird tag name label individu objet poisson oiseau nom",
];
const TIME_WORDS: &str = "time t timestamp datetime seconds secondes temps";
const FRAME_WORDS: &str = "frame frames image step timestep slice";
const VELOCITY_WORDS: &str = "v vel velocity speed vitesse";
/// These add nothing to a heading's meaning.
const FILLERS: &str = "pos position coord coordinate no nr num number n index idx local elapsed in en";

/// Each with its size in metres. The last are left as they are.
const LENGTHS: [(&str, f64); 4] = [
    ("mm millimetres millimeters", 0.001),
    ("cm centimetres centimeters", 0.01),
    ("km", 1000.0),
    ("m metres meters px pixel pixels um µm bl", 1.0),
];
const DURATIONS: [(&str, f64); 4] = [
    ("ms msec milliseconds", 0.001),
    ("min minutes", 60.0),
    ("h hours", 3600.0),
    ("s sec secs seconds secondes", 1.0),
];

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

/// `VXSplined_2` is `vx`, `splined` and `2`.
fn words(heading: &str) -> Vec<String> {
    let (letters, mut spaced) = (heading.chars().take(100).collect::<Vec<_>>(), String::new());
    for (at, &letter) in letters.iter().enumerate() {
        let (before, after) = (letters[at.saturating_sub(1)], letters.get(at + 1));
        let is_hump = letter.is_ascii_uppercase()
            && (before.is_ascii_lowercase() || after.is_some_and(char::is_ascii_lowercase));
        if is_hump || letter.is_ascii_digit() != before.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(Into::into).collect()
}

struct Heading {
    /// Without units and fillers.
    words: Vec<String>,
    metres: Option<f64>,
    seconds: Option<f64>,
}

impl Heading {
    fn new(text: &str) -> Self {
        let mut heading = Self { words: Vec::new(), metres: None, seconds: None };
        for word in words(text).into_iter().filter(|word| !among(FILLERS, word)) {
            let size = |units: &[(&str, f64)]| {
                units.iter().find(|unit| !heading.words.is_empty() && among(unit.0, &word)).map(|unit| unit.1)
            };
            match (size(&LENGTHS), size(&DURATIONS)) {
                (None, None) => heading.words.push(word),
                (metres, seconds) => {
                    (heading.metres, heading.seconds) =
                        (heading.metres.or(metres), heading.seconds.or(seconds))
                }
            }
        }
        heading
    }

    fn is_only(&self, lists: &[&str]) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| lists.iter().any(|list| among(list, word)))
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| among(list, word))
    }

    /// Its place in [`AXES`], and the rest of its words, which tell one animal's columns from another's.
    fn axis(&self) -> Option<(usize, String)> {
        let axis_of = |word: &String| {
            AXES.iter().position(|&axis| axis == word.trim_start_matches("pos").trim_end_matches("pos"))
        };
        let axis = self.words.iter().find_map(axis_of)?;
        let rest = self.words.iter().filter(|word| axis_of(word).is_none() && !among(VELOCITY_WORDS, word));
        Some((if self.has(VELOCITY_WORDS) { axis % 3 + 3 } else { axis }, rest.map(String::as_str).collect()))
    }
}

/// The columns of one point, in the order of [`AXES`].
pub(super) type Point = [Option<usize>; 6];

fn is_whole(point: &Point) -> bool {
    point[0].is_some() && point[1].is_some()
}

/// Each point, with the words that name it.
fn points(headings: &[Heading]) -> Vec<(String, Point)> {
    let (mut all, mut repeats, mut places) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for (column, heading) in headings.iter().enumerate() {
        let Some((axis, name)) = heading.axis() else { continue };
        let repeat: &mut usize = repeats.entry(format!("{name} {axis}")).or_default();
        *repeat += 1;
        let place = *places.entry(format!("{name} {repeat}")).or_insert(all.len());
        if place == all.len() {
            all.push((name, Point::default()));
        }
        all[place].1[axis] = Some(column);
    }
    all
}

fn parsed(headings: &[String]) -> Vec<Heading> {
    headings.iter().map(|text| Heading::new(text)).collect()
}

pub(super) fn names_a_point(headings: &[String]) -> bool {
    points(&parsed(headings)).iter().any(|own| is_whole(&own.1))
}

/// Columns count from 0.
#[derive(Default)]
pub(super) struct Columns {
    pub id: Option<usize>,
    /// With none, each row of an animal is its next frame.
    pub time: Option<usize>,
    pub is_in_seconds: bool,
    /// A wide table has one for each animal.
    pub points: Vec<Point>,
    /// What brings each column to metres and seconds.
    pub factors: Vec<f64>,
    pub y_is_up: bool,
    /// Only in the flock's own tracks.
    pub species: Option<usize>,
    /// What the user must be asked for.
    pub unclear: Vec<&'static str>,
}

impl Columns {
    /// `answers` are as in `id=fish,time=2`. A file that `is_alone` came with no others.
    pub fn of(texts: &[String], answers: &str, is_alone: bool) -> Result<Self, Message> {
        let headings = parsed(texts);
        let all = |is_it: &dyn Fn(&Heading) -> bool| -> Vec<usize> {
            (0..headings.len()).filter(|&column| is_it(&headings[column])).collect()
        };
        let answers = Answers::read(answers, texts)?;
        let is_own = texts.join(",").trim_end_matches(',').eq_ignore_ascii_case(OWN_HEADER);

        let ids = ID_WORDS.map(|list| all(&|own| own.is_only(&ID_WORDS) && own.has(list)));
        let ids = ids.into_iter().find(|ids| !ids.is_empty()).unwrap_or_default();
        let id = answers.column("id").unwrap_or(ids.first().copied());
        let [time, frame] = match [answers.column("time"), answers.column("frame")] {
            [None, None] => [
                all(&|own| own.is_only(&[TIME_WORDS])).first().copied(),
                all(&|own| own.has(FRAME_WORDS) && own.is_only(&[FRAME_WORDS, TIME_WORDS, "id"]))
                    .first()
                    .copied(),
            ],
            answered => answered.map(Option::flatten),
        };

        let (found, halves): (Vec<_>, Vec<_>) =
            points(&headings).into_iter().partition(|own| is_whole(&own.1));
        let plain: Vec<Point> = found.iter().filter(|own| own.0.is_empty()).map(|own| own.1).collect();
        let has_number = |own: &(String, Point)| own.0.contains(|letter: char| letter.is_ascii_digit());
        let is_numbered = found.iter().any(has_number);
        let mut points: Vec<Point> = found.iter().map(|own| own.1).collect();
        // Beside a plain x and y, an `x_smooth` is no other animal.
        if plain.len() == 1 && (id.is_some() || !is_numbered) {
            points = plain;
        }
        if AXES.iter().any(|axis| answers.column(axis).is_some()) {
            let x = answers.column("x").flatten();
            let known = found.iter().map(|own| own.1).find(|point| point[0] == x);
            let known = known.or(points.first().copied().filter(|_| x.is_none())).unwrap_or_default();
            let mut point: Point =
                std::array::from_fn(|axis| answers.column(AXES[axis]).unwrap_or(known[axis]));
            // Velocities belong to the axes that they were found with.
            for axis in (3..6).filter(|&axis| answers.column(AXES[axis]).is_none()) {
                point[axis] = point[axis].filter(|_| point[..2] == known[..2]);
            }
            points = Vec::from_iter(is_whole(&point).then_some(point));
        } else if let Some(half) =
            halves.into_iter().filter(has_number).find_map(|(_, own)| own[0].or(own[1]))
            && is_numbered
            && id.is_none()
        {
            return Err(message!(
                "tracks-half-point",
                "the column “{column}” stands alone, and each animal needs both an x and a y",
                column = excerpt(&texts[half])
            ));
        }

        let used = [id, time, frame];
        let has_more = (0..headings.len()).any(|column| {
            !texts[column].is_empty() && headings[column].axis().is_none() && !used.contains(&Some(column))
        });
        let lacks_id = ids.len() > 1 || id.is_none() && points.len() < 2 && is_alone && has_more;
        let lacks_time = time.or(frame).is_none() && (id.is_some() || has_more);
        let lacks_point = points.is_empty() || id.is_some() && points.len() > 1;
        let unclear = [
            ("id", lacks_id && answers.column("id").is_none()),
            ("time", lacks_time && answers.column("time").or(answers.column("frame")).is_none()),
            ("x", lacks_point),
            ("y", lacks_point),
        ];

        let mut factors: Vec<f64> = headings.iter().map(|own| own.metres.unwrap_or(1.0)).collect();
        if let Some(time) = time {
            factors[time] = headings[time].seconds.unwrap_or(1.0);
        }
        for (point, axis) in points.iter().flat_map(|point| (0..3).map(move |axis| (point, axis))) {
            if let (Some(place), Some(speed)) = (point[axis], point[axis + 3]) {
                let Heading { metres, seconds, .. } = headings[speed];
                factors[speed] = metres.unwrap_or(factors[place]) / seconds.unwrap_or(1.0);
            }
        }
        Ok(Self {
            id,
            time: time.or(frame),
            is_in_seconds: time.is_some(),
            points,
            factors,
            y_is_up: answers.y_is_up.unwrap_or(is_own),
            species: is_own.then_some(2),
            unclear: unclear.into_iter().filter(|own| own.1).map(|own| own.0).collect(),
        })
    }
}

/// The first few, for a message.
pub(super) fn listed(headings: &[String]) -> Arg {
    let more = (headings.len() > 12).then(|| "…".into());
    Arg::List(headings.iter().take(12).map(|text| excerpt(text).into()).chain(more).collect())
}

pub(super) struct Answers<'a> {
    /// A role that no column has is answered too.
    columns: Vec<(&'a str, Option<usize>)>,
    pub y_is_up: Option<bool>,
}

impl<'a> Answers<'a> {
    pub fn read(text: &'a str, headings: &[String]) -> Result<Self, Message> {
        let mut answers = Self { columns: Vec::new(), y_is_up: None };
        for pair in text.split([',', '\n']).map(str::trim).filter(|pair| !pair.is_empty()) {
            let (role, name) = pair.split_once('=').unwrap_or_default();
            let (role, name) = (role.trim(), name.trim());
            if role == "up" && among("y z", name) {
                answers.y_is_up = Some(name == "y");
                continue;
            }
            if !among("id time frame", role) && !AXES.contains(&role) {
                return Err(message!(
                    "tracks-bad-answer",
                    "“{given}” names no column. Write id=, time=, frame=, x=, y=, z=, vx=, vy= or vz= and a heading \
                     or its number, or else up=y or up=z",
                    given = excerpt(pair)
                ));
            }
            let numbered = name.parse().ok().filter(|number| (1..=headings.len()).contains(number));
            let named = || headings.iter().position(|heading| heading.eq_ignore_ascii_case(name));
            let column = numbered.map(|number: usize| number - 1).or_else(named);
            if column.is_none() && name != "none" {
                return Err(message!(
                    "tracks-no-column",
                    "it has no column “{given}”. Its columns are {columns}",
                    given = excerpt(name),
                    columns = listed(headings)
                ));
            }
            answers.columns.push((role, column));
        }
        Ok(answers)
    }

    fn column(&self, role: &str) -> Option<Option<usize>> {
        self.columns.iter().rfind(|own| own.0 == role).map(|own| own.1)
    }
}
