//! `--help`: the first page with its commands in groups, and every line in the reader's language.
//!
//! The English is the doc comments of the commands and flags. The Chinese is in `messages/zh/help.ftl`.

use clap::{Arg, ArgAction, Command, CommandFactory, builder::PossibleValue};

use super::args::Args;
use crate::domain::message::{Language, Message, chinese_help, message};

fn groups() -> [(Message, &'static str); 5] {
    [
        (message!("heading-start"), "check add find demo"),
        (
            message!("heading-watch"),
            "run serve list show look wait cancel dismiss proof export notify",
        ),
        (
            message!("heading-figures"),
            "report counts kpi lint handoff",
        ),
        (message!("heading-agents"), "job review audit mcp token"),
        (
            message!("heading-set-up"),
            "init service doctor platforms rename-account db completions",
        ),
    ]
}

pub(super) fn command(language: Language) -> Command {
    let (root, usage_heading, colon) = match language {
        Language::English => (Args::command(), "{usage-heading} ", ":"),
        Language::Chinese => (root_in_chinese(), "用法：", "："),
    };
    let mut page = format!("{{about}}\n\n{usage_heading}{{usage}}\n\n");
    for (heading, names) in groups() {
        page += &format!("{}{colon}\n", language.render(&heading));
        for command in names
            .split(' ')
            .filter_map(|name| root.find_subcommand(name))
        {
            let about = command.get_about().cloned().unwrap_or_default();
            page += &format!("  {:<15} {about}\n", command.get_name());
        }
        page += "\n";
    }
    let everywhere = language.render(&message!("heading-everywhere"));
    root.help_template(format!(
        "{page}{everywhere}{colon}\n{{options}}{{after-help}}"
    ))
}

fn root_in_chinese() -> Command {
    // clap adds these two itself only as it parses, too late to be translated.
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help);
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version);
    let root = Args::command()
        .disable_help_flag(true)
        .disable_version_flag(true)
        .args([
            help.global(true).display_order(999),
            version.display_order(999),
        ]);
    in_chinese(root, "help")
        .after_help(chinese_help("help", Some("exit-codes")).unwrap_or_default())
}

/// `code` is the command's path: `help-job-start`.
fn in_chinese(command: Command, code: &str) -> Command {
    let example = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    let example = example
        .split_once('\n')
        .map(|(_, lines)| format!("示例：\n{lines}"));
    let about = chinese_help(code, None).or(command.get_about().map(ToString::to_string));
    // Listed by hand, since clap's own list ends in an English line for `help`.
    let arguments = if command.has_subcommands() {
        let lines = command.get_subcommands().map(|inner| {
            let name = inner.get_name();
            let about = chinese_help(&format!("{code}-{name}"), None).unwrap_or_default();
            format!("  {name:<10} {about}\n")
        });
        format!("命令：\n{}\n选项：\n{{options}}", lines.collect::<String>())
    } else {
        "{all-args}".to_owned()
    };
    command
        .about(about.unwrap_or_default())
        .long_about(None)
        .after_help(example.unwrap_or_default())
        .help_template(format!(
            "{{about}}\n\n用法：{{usage}}\n\n{arguments}{{after-help}}"
        ))
        .mut_args(|argument| argument_in_chinese(argument, code))
        .mut_subcommands(|inner| {
            let code = format!("{code}-{}", inner.get_name());
            in_chinese(inner, &code)
        })
}

fn argument_in_chinese(argument: Arg, code: &str) -> Arg {
    let name = argument.get_long().unwrap_or(argument.get_id().as_str());
    let text = [code, "help-shared"]
        .into_iter()
        .find_map(|code| chinese_help(code, Some(name)));
    let heading = if argument.is_positional() {
        "参数"
    } else {
        "选项"
    };
    let Some(mut text) = text else {
        return argument.help_heading(heading);
    };
    if !argument.get_action().takes_values() {
        return argument.help(text).long_help(None).help_heading(heading);
    }
    // clap would add these under English names.
    let choices = argument.get_possible_values();
    let choices: Vec<&str> = choices.iter().map(PossibleValue::get_name).collect();
    if !choices.is_empty() {
        text += &format!("（可选：{}）", choices.join("、"));
    }
    if let [default] = argument.get_default_values() {
        text += &format!("（默认：{}）", default.display());
    }
    argument
        .help(text)
        .long_help(None)
        .help_heading(heading)
        .hide_possible_values(true)
        .hide_default_value(true)
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::*;

    fn all(command: &Command) -> Vec<&Command> {
        command
            .get_subcommands()
            .flat_map(|inner| [vec![inner], all(inner)].concat())
            .collect()
    }

    fn has_flag(command: &Command, flag: &str) -> bool {
        flag == "help"
            || command
                .get_arguments()
                .any(|argument| argument.get_long() == Some(flag))
    }

    /// What is wrong with a command line, as far as its commands and flags go.
    fn fault(root: &Command, line: &str) -> Option<String> {
        let mut command = root;
        for word in line
            .split_whitespace()
            .take_while(|word| !["|", ">", "&&", "#"].contains(word))
        {
            let is_word = !word.starts_with('-')
                && word
                    .bytes()
                    .all(|byte| byte.is_ascii_lowercase() || byte == b'-');
            match word
                .strip_prefix("--")
                .and_then(|flag| flag.split('=').next())
            {
                Some(flag) if !has_flag(command, flag) && !has_flag(root, flag) => {
                    return Some(format!("{word} in `{line}`"));
                }
                None if is_word && command.has_subcommands() => match command.find_subcommand(word)
                {
                    Some(inner) => command = inner,
                    None => return Some(format!("{word} in `{line}`")),
                },
                _ => {}
            }
        }
        None
    }

    #[test]
    fn every_command_is_in_a_group_and_has_a_true_example() {
        let root = Args::command();
        assert_eq!(
            root.get_subcommands()
                .map(Command::get_name)
                .find(|name| groups()
                    .iter()
                    .all(|(_, names)| !names.split(' ').any(|listed| listed == *name))),
            None
        );
        for command in all(&root) {
            let help = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            assert_eq!(
                help.split_once("pubverify ")
                    .map(|(_, line)| fault(&root, line)),
                Some(None),
                "{}",
                command.get_name()
            );
        }
    }

    #[test]
    fn every_command_and_flag_is_described_in_chinese() {
        let is_chinese = |text: Option<&clap::builder::StyledStr>| {
            text.is_some_and(|text| text.to_string().contains(|letter| letter >= '一'))
        };
        let root = command(Language::Chinese);
        let mut missing = Vec::new();
        for command in all(&root).into_iter().chain([&root]) {
            if !is_chinese(command.get_about()) {
                missing.push(command.get_name().to_owned());
            }
            for argument in command
                .get_arguments()
                .filter(|argument| !argument.is_hide_set())
            {
                if !is_chinese(argument.get_help()) {
                    missing.push(format!("{} {}", command.get_name(), argument.get_id()));
                }
            }
        }
        assert!(missing.is_empty(), "{missing:#?}");
    }

    #[test]
    fn no_chinese_page_has_a_line_of_clap_s_own() {
        let mut root = command(Language::Chinese);
        root.build();
        for command in all(&root) {
            let page = command.clone().render_help().to_string();
            let is_ours = page.contains("用法：");
            for english in ["Print this", "possible values", "[default"] {
                assert!(!is_ours || !page.contains(english), "{page}");
            }
        }
    }

    #[test]
    fn the_docs_name_only_commands_and_flags_that_exist() {
        let (root, top) = (
            Args::command(),
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")),
        );
        let pages = [
            "",
            "docs",
            "integrations/openclaw",
            "integrations/openclaw/skills/pubverify",
        ]
        .into_iter()
        .flat_map(|folder| top.join(folder).read_dir().unwrap().flatten());
        let (whole, spans) = (
            Regex::new(r"(?m)(?:^|`|bin/|-- )pubverify ([^`\n]+)").unwrap(),
            Regex::new(r"`([a-z-][^`\n]*)`").unwrap(),
        );
        let (mut faults, mut checked) = (Vec::new(), 0);
        for page in
            pages.filter(|page| page.path().extension().is_some_and(|ending| ending == "md"))
        {
            let text = std::fs::read_to_string(page.path())
                .unwrap()
                .replace("\\\n", "");
            let (prose, code): (Vec<_>, Vec<_>) = text
                .split("```")
                .enumerate()
                .partition(|(at, _)| at % 2 == 0);
            let prose = prose
                .into_iter()
                .flat_map(|(_, part)| spans.captures_iter(part))
                .map(|span| span[1].to_owned());
            let lines = code
                .into_iter()
                .flat_map(|(_, part)| whole.captures_iter(part))
                .map(|line| format!("pubverify {}", &line[1]));
            for span in prose.chain(lines) {
                let first = span.split(' ').next().unwrap();
                faults.extend(
                    match (span.strip_prefix("pubverify "), first.strip_prefix("--")) {
                        (Some(line), _) => fault(&root, line),
                        (_, Some(flag)) => (!has_flag(&root, flag)
                            && !all(&root).iter().any(|command| has_flag(command, flag)))
                        .then(|| span.clone()),
                        _ => root
                            .find_subcommand(first)
                            .and_then(|_| fault(&root, &span)),
                    },
                );
                checked += 1;
            }
        }
        assert!(faults.is_empty() && checked > 200, "{faults:#?}");
        assert!(
            fault(&root, "check URL --titel x").is_some() && fault(&root, "kpi snap").is_some()
        );
    }
}
