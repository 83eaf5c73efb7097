//! `sokoban`: the collections that it reads, and the levels that it marks as invalid.

use crate::program::{assert_answers, assert_refused, finish, run, start};
use crate::sokoban::CORRIDOR;

const LETTERS: &str = "#  # ### ####\n####  #  #  #\n#  # ### ####\n";

/// Checks the `answers`, and that each `!` among them has its line and cause in `faults`.
#[track_caller]
fn assert_marked(file: &str, answers: &str, faults: &[(usize, &str)]) {
    let output = start("sokoban", &[], file).wait_with_output().expect("the example ends");
    let messages = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), answers, "{file}\n{messages}");
    assert_eq!(output.status.code(), Some(1), "{file}");
    assert_eq!(messages.lines().count(), faults.len() + 1, "{file}\n{messages}");
    for (message, (line, cause)) in messages.lines().zip(faults) {
        assert!(message.starts_with(&format!("error: line {line}: ")), "{file}\n{message}");
        assert!(message.contains(cause), "{file}\n{message}");
    }
}

/// The first `<Level>` is on line 5, and each tag of a level has a line.
fn slc(levels: &[&str]) -> String {
    let level = |level: &&str| {
        let rows: String = level.lines().map(|row| format!("  <L>{row}</L>\n")).collect();
        format!("<Level Id=\"é\">\n{rows}</Level>\n")
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>
<!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">
<SokobanLevels><Title>Café &amp; #@$.#</Title>
<LevelCollection>\n{}</LevelCollection></SokobanLevels>\n",
        levels.iter().map(level).collect::<String>()
    )
}

#[test]
fn collections_as_people_keep_them() {
    let level = CORRIDOR;
    let plain = format!("{level}\n{level}");
    let files = [
        format!("\u{feff}{}\u{1a}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \t\n"),
        plain.replace(' ', "-"),
        plain.replace(' ', "_"),
        plain.replace('@', "p").replace('$', "b"),
        plain.replace(".#", ".# ; the goal"),
        plain.lines().map(|row| format!("    {row}\n")).collect(),
        format!("Level 1\n{level}Level #2\n{}", level.trim_end()),
        format!("#1\n{level}## Easy ##\n{level}-----\n"),
        format!("##########\n# My set #\n##########\n\n; 1\n{level}; #@$.#\n{level}"),
        format!("{level}Title: A\nAuthor: B\nComment:\n{level}#@x#\nComment-End:\n{level}"),
        format!("{level}Comment: short\n{level}Comment:\nlong\nComment_end:\n"),
    ];
    assert_answers("sokoban", &files, 2, "2 rRR");
}

#[test]
fn slc_collections_as_they_are_published() {
    let file = slc(&[CORRIDOR, &format!("{LETTERS}\n{CORRIDOR}\n")]);
    let files: [Vec<u8>; _] = [
        file.chars().map(|c| u8::try_from(c).expect("ISO-8859-1")).collect(),
        format!("\u{feff}{}", file.replace('\n', "\r\n")).into(),
        format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        file.replace("<L></L>", "<L/>").into(),
        file.replace("<SokobanLevels>", "<SokobanLevels xmlns=\"urn:levels\">").into(),
        file.replace("<L>", "<L><![CDATA[").replace("</L>", "]]></L>").into(),
        file.lines().skip(2).collect::<String>().into(),
    ];
    for file in files {
        let answers = finish(start("sokoban", &[], &file));
        assert_eq!(answers.as_deref(), Ok("2 rRR\n2 rRR\n"), "{}", file.escape_ascii());
    }
    assert_eq!(run("sokoban", &[], &format!("<Level 1>\n{CORRIDOR}")), "2 rRR\n");
}

#[test]
fn slc_faults_name_the_line_of_the_file() {
    let file = slc(&[&CORRIDOR.replace(".#", "."), "", CORRIDOR, LETTERS, "#oops#"]);
    let faults = [(8, "open"), (11, "no <L> rows"), (20, "no player"), (25, "'o' is no XSB")];
    for line_end in ["\n", "\r\n", "\r"] {
        assert_marked(&file.replace('\n', line_end), "!\n!\n2 rRR\n!\n!\n", &faults);
    }
    let file = slc(&[CORRIDOR]);
    assert_refused("sokoban", &file.replace(".#</L>", ".#</M>"), 8, "not well formed");
    assert_refused("sokoban", &file[..file.find("</Level>").expect("a level")], 9, "not well");
    assert_refused("sokoban", &slc(&[]), 3, "expected a <Level>");
}

#[test]
fn lettering_is_no_level() {
    let level = CORRIDOR;
    let starred = "***  ###\n *   #*#\n *   ###\n";
    let beside = |gap: usize| -> String {
        let rows = level.lines().zip(LETTERS.lines().chain([""]));
        rows.map(|(row, letters)| format!("{letters:gap$}{row}\n")).collect()
    };
    let files = [
        format!("{LETTERS}\n{level}\n{starred}\n{level}\n{LETTERS}"),
        format!("{LETTERS}{level}\n{starred}{level}{starred}"),
        format!("{LETTERS}-\n{level}-\n{starred}\n{starred}-------\n{level}"),
        format!("{}\n{}", beside(15), beside(70)),
        format!("{}{level}\n{level}", LETTERS.repeat(30)),
        format!("{level}-----\n{level}"),
        format!("### 1 ###\n{level}...\n### 2 ###\n{level}# by me@example.org #"),
    ];
    assert_answers("sokoban", &files, 2, "2 rRR");
}

#[test]
fn a_row_of_dashes_does_not_split_a_level() {
    assert_eq!(run("sokoban", &[], "#####\n#@$ #\n#####\n-\n###\n#.#\n###"), "-1\n");
    assert_marked("#####\n#@  #\n-----\n# $.#\n#####", "!\n", &[(2, "open to the outside")]);
}

#[test]
fn decoration_that_could_be_a_solved_level_is_noted() {
    let file = format!("{CORRIDOR}\n#####\n# * #\n#####");
    let output = start("sokoban", &[], &file).wait_with_output().expect("the example ends");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"2 rRR\n"[..]));
    assert_eq!(output.stderr, b"note: line 6: no player; skipped as decoration: \"#####\"\n");
}

#[test]
fn an_invalid_level_is_marked_and_the_rest_are_solved() {
    for (from, to, line, cause) in [
        ("@", " ", 6, "no player"),
        ("@ $", "   ", 6, "no player"),
        ("@ ", "@@", 8, "second player"),
        ("@ ", "@$", 6, "boxes (2) and goals (1)"),
        (".#", ".", 8, "open to the outside"),
        ("#@", " @", 8, "open to the outside"),
        ("#@ $ .#", " @ $ .", 8, "open to the outside"),
        ("@ ", "@x", 8, "'x' is no XSB symbol"),
        ("@ ", "@xx", 8, "'x' is no XSB symbol"),
        (".#", ".x", 8, "'x' is no XSB symbol"),
        ("#@", "x@", 8, "'x' is no XSB symbol"),
        (".#", ".# the goal", 8, "'t' is no XSB symbol"),
        ("@ ", "@\t", 8, "tab"),
        ("  #####", "2-5#", 6, "run-length"),
    ] {
        for between in ["\n", "-----\n", "#2\n"] {
            let file = [CORRIDOR, &CORRIDOR.replace(from, to), CORRIDOR].join(between);
            assert_marked(&file, "2 rRR\n!\n2 rRR\n", &[(line, cause)]);
        }
    }
    assert_marked("5#|#@$.#|5#", "!\n", &[(1, "run-length")]);
    assert_marked("#####\n#@  #\n#xx #\n# $.#\n#####", "!\n", &[(3, "'x'")]);
    let both = [CORRIDOR.replace(".#", "."), CORRIDOR.replace('@', " ")].join("-----\n");
    assert_marked(&both, "!\n!\n", &[(3, "open"), (6, "no player")]);
}

#[test]
fn a_level_is_at_most_64_by_64() {
    let tall = format!("###\n#@#\n{}###", "# #\n".repeat(62));
    assert_marked(&tall, "!\n", &[(64, "at most 64 rows")]);
    let wide = format!("{0}\n#@{1}#\n{0}", "#".repeat(65), " ".repeat(62));
    assert_marked(&wide, "!\n", &[(2, "at most 64 columns")]);
}
