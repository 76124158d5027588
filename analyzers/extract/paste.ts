/** One line as the tool printed it, with the damage of pasting undone. */
export interface Line {
  /** Where it starts in the original text, counted from 1. */
  number: number;
  /** Never empty. Trimmed, with each run of white space made one space. */
  text: string;
  /** Leading spaces. Only a hint: most forums lose them. */
  indent: number;
}

/** A command that the asker ran. */
export interface Invocation {
  at: Line;
  /** Without its path or `sudo`. Every kubectl-like client is `kubectl` here. */
  tool: string;
  /** The kubectl-like client to answer with: `kubectl`, `oc`, `k3s kubectl`, `microk8s kubectl`. */
  client?: string;
  /** The first word that is no flag: `get`, `logs`, `status`, `init`, `upgrade`. */
  verb?: string;
  /** The singular kind (`Pod`), where the command is about exactly one. `logs` and `exec` imply `Pod`. */
  kind?: string;
  /** The object, release or systemd unit (without `.service`) that it names. */
  name?: string;
  namespace?: string;
  container?: string;
  /** The words after the verb that are not flags. */
  args: string[];
  /** By long name where one is known (`-o` is `output`, `-A` is `all-namespaces`); "" for a flag with no value. */
  flags: Record<string, string>;
  /** Piped through grep, head or the like, so a missing row proves nothing. */
  filtered: boolean;
}

/** A run of tool output. A command or the asker's prose ends one; fences and blank lines do not. */
export interface Block {
  /** The command above it. A command whose output is not shown gives a block with no lines. */
  command?: Invocation;
  lines: Line[];
}

export interface Paste {
  blocks: Block[];
  /** The asker's own sentences. They may quote an error. */
  prose: Line[];
}

/** The blocks' lines in one list. A loop, since `flatMap` is slow on long lists. */
export function linesIn(blocks: Block[], { withCommands } = { withCommands: false }): Line[] {
  const all: Line[] = [];
  for (const { command, lines } of blocks) {
    if (command && withCommands) all.push(command.at);
    for (const line of lines) all.push(line);
  }
  return all;
}
