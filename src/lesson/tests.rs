use super::model::{Answer, Block, BlockKind, Lesson, Step};
use super::verify::CheckKind;
use crate::run::pack;
use crate::testing::seeded;
use proptest::prelude::*;

const FIXTURE: &str = include_str!("../../tests/fixtures/lesson-v1.md");

#[track_caller]
fn sound(text: &str) -> Lesson {
    let (lesson, faults) = Lesson::read(text);
    assert_eq!(faults, [], "{text}");
    lesson
}

/// The fixture with one piece of text replaced.
#[track_caller]
fn changed(from: &str, to: &str) -> String {
    assert!(FIXTURE.contains(from), "{from}");
    FIXTURE.replacen(from, to, 1)
}

#[test]
fn version_1_reads_whole_and_is_written_back_as_it_was() {
    let lesson = sound(FIXTURE);
    assert_eq!((&*lesson.id, lesson.about.age, lesson.steps.len()), ("own-gnats-co", Some(12), 2));
    let step = &lesson.steps[0];
    assert_eq!(step.controls, ["alignment", "tool:select"]);
    assert!(step.start.ends_with("&alignment=0&paused=1"));
    let answers: Vec<_> =
        step.blocks.iter().filter_map(|own| Some((&*own.key, own.answer.clone()?))).collect();
    let choices = vec!["Nothing".into(), "Make the swarm travel".into()];
    assert_eq!(
        answers,
        [
            ("a-swarm predict 0", Answer::Choice { choices, right: Some(1) }),
            ("a-swarm question 0", Answer::Number { unit: String::new(), right: Some(0.95), margin: 0.05 }),
            ("a-swarm explain 0", Answer::Text),
        ]
    );
    assert_eq!(lesson.markdown(), FIXTURE);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_typed() {
    for text in [
        format!("\u{feff}\n{}\r\n\r\n", FIXTURE.replace('\n', "\r\n")),
        FIXTURE.replace('\n', "\r"),
        FIXTURE.replace("\n\n", "\n"),
        FIXTURE.replace("```", "~~~~").replace("---", "* * *"),
        FIXTURE.replace("> - ", "> 1. ").replace("[!predict]", "[!PREDICT]"),
        FIXTURE.replace("> - ", "* "),
        FIXTURE.replace("(#", "(https://example.org/flurry/#lesson=x&").replace("&s", "&amp;s"),
        changed("goal polarity > 0.8 for 1 s", "Goal\tpolarity>0,8  for 1\u{a0}s "),
        FIXTURE.replace('±', "+/-"),
    ] {
        let trimmed = |lesson: Lesson| Lesson { guide: lesson.guide.replace("\n\n", "\n"), ..lesson };
        assert_eq!(trimmed(sound(&text)), trimmed(sound(FIXTURE)), "{text}");
    }
}

#[test]
fn each_fault_is_named_at_its_line() {
    for (from, to, line, code) in [
        ("# Gnats & co", "Gnats", 1, "lesson-empty"),
        ("version 1", "version 2", 6, "lesson-newer"),
        ("age 12", "age twelve", 7, "lesson-not-whole"),
        ("[Scene]", "Scene ", 13, "lesson-no-scene"),
        ("The birds", "[Scene](#scene=snow)\n", 17, "lesson-two-scenes"),
        ("data:image/gif", "https://example.org/a.gif?", 19, "lesson-far-picture"),
        ("image/gif", "image/svg+xml", 19, "lesson-far-picture"),
        ("!predict", "!guess", 21, "lesson-none-of"),
        ("- Nothing", "- [x] Nothing", 21, "lesson-two-right"),
        ("[!challenge]", "[!try]", 13, "lesson-no-challenge"),
        ("goal polarity > 0.8 for 1 s\n", "", 13, "lesson-no-goal"),
        ("= 0.95 ± 0.05\n", "= much\n", 29, "lesson-not-number"),
        ("| 15 s", "", 39, "lesson-not-like"),
        ("| 15 s", "| 1e9 s", 39, "lesson-long-time"),
        ("10 to 12 s", "12 to 10 s", 41, "lesson-not-like"),
        ("## Your own rule", "## A Swarm!", 44, "lesson-same-title"),
        ("Why does", "> [!try] Why does", 3, "lesson-outside-step"),
        ("There is only", &"x".repeat(10_000), 27, "lesson-long-text"),
        ("Why does", &"x".repeat(1 << 20), 1, "lesson-large"),
    ] {
        let faults = Lesson::read(&changed(from, to)).1;
        let found: Vec<_> = faults.iter().map(|fault| (fault.line, &*fault.cause.code)).collect();
        assert_eq!(found, [(line, code)], "{from}");
    }
}

#[test]
fn the_pupils_copy_gives_nothing_away_and_is_the_same_edition() {
    let lesson =
        sound(&changed("```checks", "```python\nstart\n```\n```python solution\nsecret\n```\n```checks"));
    assert!(lesson.steps[0].start.ends_with(&format!("&program={}", pack("start"))));
    let text = lesson.for_pupils().markdown();
    for secret in ["secret", "solution", "wrong", "claim", "[x]", "0.95", "Expected"] {
        assert!(lesson.markdown().contains(secret) && !text.contains(secret), "{secret}");
    }
    assert_eq!(sound(&text).edition, lesson.edition);
}

#[test]
fn the_edition_changes_with_what_is_asked_and_not_with_a_typo() {
    let edition = |from, to| sound(&changed(from, to)).edition;
    let first = sound(FIXTURE).edition;
    assert_eq!(edition("**ignore**", "overlook"), first);
    for (from, to) in [("Nothing", "Little"), ("count=40", "count=41"), ("> 0.8", "> 0.7")] {
        assert_ne!(edition(from, to), first);
    }
}

#[test]
fn a_translation_takes_all_but_its_words_from_the_original() {
    let english = sound(FIXTURE);
    let text = "# Moucherons\n## Un essaim\n> [!predict] Alors ?\n> - Rien\n> - Il part\n\n> [!challenge] Va.\n\
                ## Règle\n> [!challenge] Encore.";
    let (french, faults) = english.translated(text);
    assert_eq!((faults, &french.id, &french.edition), (vec![], &english.id, &english.edition));
    let (own, original) = (&french.steps[0], &english.steps[0]);
    assert_eq!((&own.start, &own.checks), (&original.start, &original.checks));
    assert_eq!(own.blocks[0].key, "a-swarm predict 0");
    assert!(matches!(own.blocks[0].answer, Some(Answer::Choice { right: Some(1), .. })));
    assert_eq!(english.translated(text.split("## R").next().unwrap()).1[0].cause.code, "lesson-other-steps");
}

#[test]
fn an_edited_copy_is_told_by_reference_in_few_bytes() {
    let original = sound(include_str!("../../www/lessons/en/01-three-rules.md"));
    let mut copy = original.for_pupils();
    copy.steps.swap(1, 3);
    copy.steps[0].blocks[0].text = "@home: look at the sky.\n\nWhat do you see?".into();
    let copy = sound(&copy.markdown());
    let text = copy.abridged(&original.for_pupils());
    assert_eq!(sound(&original.for_pupils().expand(&text).unwrap()), copy);
    assert!(pack(&text).len() < 600 && pack(&copy.markdown()).len() > 2331, "{}", pack(&text).len());
    assert_eq!(sound(FIXTURE).expand(&text).unwrap_err().cause.code, "lesson-lost-part");
}

#[test]
fn checks_pass_when_true_and_fail_when_not() {
    let failing = |text: &str, kind: Option<CheckKind>, step: Option<usize>| {
        let lesson = sound(text);
        let checks = lesson.checks().into_iter();
        let mut checks = checks.filter(|own| {
            kind.is_none_or(|kind| own.kind == kind) && step.is_none_or(|step| own.step == step)
        });
        checks.find_map(|check| Some(lesson.verify(&check).fault?.to_string()))
    };
    assert_eq!(failing(FIXTURE, None, None), None);
    for (from, to, kind, cause) in [
        ("count=40", "count=-1", CheckKind::Scene, "“-1” does not suit count"),
        ("controls=alignment", "controls=alinement", CheckKind::Scene, "no control “alinement”"),
        ("polarity, area", "polarity, aria", CheckKind::Scene, "no measure “aria”"),
        ("solution alignment=5 | 15 s\n", "", CheckKind::Scene, "no solution"),
        ("solution alignment=5", "solution cohesion=5", CheckKind::Solution, "does not show"),
        ("solution alignment=5", "solution alignment=0.01", CheckKind::Solution, "not met within 15 s"),
        ("polarity > 0.8", "polarity > 0", CheckKind::Solution, "without changing anything"),
        ("wrong alignment=0.01 | 3", "wrong alignment=5 | 15", CheckKind::Wrong, "is met after"),
        ("polarity = 0.95", "polarity = 0.5", CheckKind::Claim, "5 of 5 seeds: polarity is "),
        ("formula=heading * 2", "formula=vector(2, 0)", CheckKind::Solution, "uses “vector”"),
        ("forbid vector", "forbid centre", CheckKind::Wrong, "passes every check"),
    ] {
        let step = usize::from(from.starts_with("for"));
        let said = failing(&changed(from, to), Some(kind), Some(step)).expect(to);
        assert!(said.contains(cause), "{to}: {said}");
    }
}

#[test]
fn an_assignment_ignores_settings_that_its_step_hides() {
    let step = &sound(FIXTURE).steps[1];
    let passed = |settings| step.assess(settings).iter().map(|own| own.passed).collect::<Vec<_>>();
    assert_eq!(passed(&[("formula", "heading * 2")]), [true; 4]);
    assert_eq!(passed(&[("formula", "vector(2, 0)")]), [false, true, true, true]);
    assert_eq!(passed(&[("alignment", "5")]), [true, false, false, false]);
}

#[test]
fn a_layout_is_also_turned_and_mirrored_and_a_forbidden_word_counts_only_in_code() {
    let text = "# T\n## S\n[Scene](#count=5)\n> [!challenge] Align.\n```python\n@species()\ndef bird(me):\n    pass\n```\n\
                ```checks\nforbid neighbors\nlayout 0 0 going 1 0; 2 0 going 0 2 | toward 0 1\n\
                layout 0 0 going 1 0; 2 0 going 0 2 | steer 0 2\n```";
    let lesson = sound(text);
    assert_eq!(sound(&lesson.markdown()), lesson);
    let assess = |line: &str| {
        let program = format!("@species()\ndef bird(me):\n    {line}");
        let outcomes = lesson.steps[0].assess(&[("program", &program)]);
        outcomes
            .iter()
            .map(|own| if own.passed { String::new() } else { own.found.to_string() })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        assess("steer(mean(o.velocity for o in nearest(1)), \"neighbours\") # neighbours"),
        ["", "", ""]
    );
    assert_eq!(
        assess("steer(mean(o.forward for o in neighbours()), \"#\")"),
        [
            "it uses “neighbours”",
            "",
            "as the layout stands, it steers by (0.00, 1.00) and not by (0.00, 2.00)"
        ]
    );
    assert!(assess("steer(vector(0, 2), \"a\")")[1].starts_with("once the layout is turned"));
    let one_handed = assess("steer(left(me.forward), \"a\")");
    assert!(one_handed[1].starts_with("once the layout is mirrored"), "{one_handed:?}");
    assert!(assess("pass")[1].contains("steers by (0.00, 0.00)"));
    assert_eq!(Lesson::read(&text.replace("toward 0 1", "toward 0 0")).1[0].cause.code, "lesson-not-layout");
}

/// Text made of what the format gives a meaning to.
fn typed() -> impl Strategy<Value = String> {
    let bits = [
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "# ",
        "## ",
        "---",
        "> ",
        "[!try]",
        "- ",
        "1. ",
        "[x]",
        "= ",
        "```",
        "~~~",
        "checks",
        "python",
        "goal ",
        "[S](#a=b)",
        "![p](q)",
        "@",
        "é",
        "word",
        "\r",
        "|",
        "±",
    ];
    prop::collection::vec(prop::sample::select(bits.to_vec()), 0..12).prop_map(|bits| bits.concat())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_text_is_read_and_each_fault_is_at_one_of_its_lines(parts in prop::collection::vec(typed(), 0..6)) {
        let text = parts.join("\n## s\n");
        let count = text.split(['\n', '\r']).count();
        prop_assert!(Lesson::read(&text).1.iter().all(|fault| (1..=count).contains(&fault.line)));
    }

    #[test]
    fn nothing_typed_in_the_editor_changes_a_lessons_outline(text in typed(), other in typed()) {
        let block = |kind, answer| Block { kind, key: String::new(), text: format!("{text}x"), picture: None, answer };
        let choices = vec![other.clone(), text.clone()];
        let blocks = vec![
            block(BlockKind::Text, None),
            block(BlockKind::Question, Some(Answer::Text)),
            block(BlockKind::Predict, Some(Answer::Choice { choices, right: None })),
            block(BlockKind::Hint, None),
        ];
        let (title, link, program) = (format!("{other}x"), "scene=snow".into(), Some(other.replace('\r', "")));
        let step = Step { title: title.clone(), link, blocks, program, ..Step::default() };
        let lesson = Lesson { title, summary: text.clone(), steps: vec![step], guide: other, ..Lesson::default() };
        let outline = |lesson: &Lesson| -> Vec<_> {
            let form = |answer: &Answer| match answer {
                Answer::Choice { choices, right } => Some((choices.len(), *right)),
                _ => None,
            };
            let blocks = |step: &Step| step.blocks.iter().map(|own| (own.kind, own.answer.as_ref().map(form))).collect();
            lesson.steps.iter().map(|step| -> (Vec<_>, _) { (blocks(step), step.program.clone()) }).collect()
        };
        prop_assert_eq!(outline(&sound(&lesson.markdown())), outline(&lesson));
    }
}
