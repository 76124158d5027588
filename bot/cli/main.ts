import { Command, Option } from "commander";
import { LANGUAGES, type Language } from "../../analyzers/language.ts";
import manifest from "../../package.json" with { type: "json" };
import { chosenPacks } from "../packs/chosen.ts";
import { SetupError } from "../setup-error.ts";
import { addBotCommands } from "./bot-commands.ts";
import { type DiagnoseFlags, runDiagnose } from "./diagnose-command.ts";

const EXAMPLES = `
Examples:
  kubectl describe pod web-0 | kubetriage     diagnose what comes down the pipe
  kubetriage diagnose --lang zh post.txt      diagnose a file, and reply in Chinese
  kubetriage diagnose --json a.txt b.txt      one JSON line a file
  kubetriage --packs ours.yaml post.txt       diagnose with a rule pack of your own
  kubetriage packs test ours.yaml             check a pack, and run its examples
  kubetriage explain image.not-found          what a cause means
  kubetriage serve                            run the bot, with settings from .env`;

/** It takes one word, so that the files to diagnose may follow it. */
const packsOption = new Option(
  "--packs <files>",
  "rule packs, comma-separated, in place of KUBETRIAGE_PACKS",
).argParser((files, earlier: string[] = []) => [...earlier, files]);

const program = new Command("kubetriage")
  .description(manifest.description)
  .version(manifest.version)
  .addHelpText("after", EXAMPLES);

program
  .command("diagnose", { isDefault: true })
  .description("name the cause in pasted output, from files or standard input")
  .argument("[files...]")
  .option("--json", "print one JSON line a file")
  .addOption(new Option("--lang <language>", "reply in this language, not the asker's").choices(LANGUAGES))
  .addOption(packsOption)
  .action(async (files: string[], flags: DiagnoseFlags & { packs?: string[] }) => {
    if (process.argv.length === 2 && process.stdin.isTTY) program.help();
    await runDiagnose(files, flags, await chosenPacks(flags.packs));
  });

program
  .command("explain")
  .description("say what a cause means, or list the causes whose id holds a word")
  .argument("[cause]", "an id such as image.not-found, or part of one", "")
  .addOption(new Option("--lang <language>", "the language").choices(LANGUAGES).default("en"))
  .addOption(packsOption)
  .action(async (cause: string, { lang, packs }: { lang: Language; packs?: string[] }) => {
    const { runExplain } = await import("./explain-command.ts");
    runExplain(cause, lang, await chosenPacks(packs));
  });

program
  .command("packs")
  .description("work on rule packs")
  .command("test")
  .description("check packs, and run each rule's example and near miss")
  .argument("[files...]", "by default those of KUBETRIAGE_PACKS, or else the shipped ones")
  .addOption(packsOption)
  .action(async (files: string[], { packs = [] }: { packs?: string[] }) => {
    const { runPackTests } = await import("./packs-command.ts");
    const given = [...packs, ...files];
    runPackTests(await chosenPacks(given.length > 0 ? given : undefined));
  });

addBotCommands(program);

program.parseAsync().catch((error) => {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
});
