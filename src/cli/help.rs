//! The first page of `--help`, with the commands in groups.

use clap::{Command, CommandFactory};

use super::args::Args;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Start here", &["check", "add", "demo"]),
    (
        "Watch",
        &[
            "run", "serve", "list", "show", "look", "wait", "cancel", "export", "notify",
        ],
    ),
    ("Figures", &["counts", "kpi", "lint", "handoff"]),
    ("Agents", &["job", "review", "audit", "mcp", "token"]),
    (
        "Set up",
        &["init", "doctor", "platforms", "db", "completions"],
    ),
];

pub(super) fn command() -> Command {
    let command = Args::command();
    let line = |name: &&str| {
        Some(format!(
            "  {name:<12} {}\n",
            command.find_subcommand(name)?.get_about()?
        ))
    };
    let groups: String = GROUPS
        .iter()
        .map(|(title, names)| {
            format!(
                "{title}:\n{}\n",
                names.iter().filter_map(line).collect::<String>()
            )
        })
        .collect();
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}Everywhere:\n{{options}}{{after-help}}"
    ))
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
            let is_word = word.bytes().all(|byte| byte.is_ascii_lowercase());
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
                .find(|name| GROUPS.iter().all(|(_, names)| !names.contains(name))),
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
