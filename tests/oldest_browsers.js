// Holds the CSS and the scripts in a folder to the oldest browsers that we support, by MDN's data.

import mdn from "npm:@mdn/browser-compat-data@8.1.9" with { type: "json" };
import { ESLint } from "npm:eslint@10.17.0";
import * as css from "npm:css-tree@3.2.1";
import { glob } from "node:fs/promises";
import { resolve } from "node:path";

// `assets/start.js` tells these to the user of an older browser.
const OLDEST = { safari: "16.0", safari_ios: "16.0", chrome: "117", edge: "117", firefox: "121" };
// A phone has no use for the first two. A font that is missing gives way to the next in its list.
const HARMLESS_PROPERTIES = ["cursor", "resize", "font", "font-family"];
// The libraries in `assets/vendor` look for these before they call them.
const GUARDED = ["captureStackTrace", "moveBefore"];

const message = "The oldest supported browsers lack this.";
const cwd = resolve(Deno.args[0]);

function isMissing({ __compat: { support } }) {
  return Object.entries(OLDEST).some(([browser, oldest]) =>
    ![support[browser]].flat().some((entry) =>
      !entry.prefix && !entry.alternative_name && !entry.flags &&
      parseFloat(String(entry.version_added).replace("≤", "")) <= parseFloat(oldest)
    )
  );
}

/** ESLint knows no types, so it is given the names that MDN lists only as too new. */
function tooNew() {
  const owners = Object.entries({ ...mdn.api, ...mdn.javascript.builtins });
  const members = owners.flatMap(([owner, features]) =>
    Object.entries(features).filter(([, feature]) => feature.__compat).map(([name, feature]) => (
      { owner, name: name.replace(/_static$/, ""), missing: isMissing(feature) }
    ))
  );
  const old = new Set(members.filter(({ missing }) => !missing).map(({ name }) => name));
  const missing = members.filter(({ name, missing }) =>
    missing && /^\w+$/.test(name) && !GUARDED.includes(name)
  );
  return {
    globals: [
      ...owners.filter(([, feature]) => isMissing(feature)).map(([name]) => name),
      ...missing.filter(({ owner }) => owner === "Window").map(({ name }) => name),
    ],
    paths: missing.flatMap(({ owner, name }) =>
      [owner, owner.toLowerCase()].map((object) => `${object}.${name}`)
    ),
    // A name of one word, such as `draw`, is as likely to be one of ours.
    methods: missing.map(({ name }) => name).filter((name) => !old.has(name) && /[A-Z]/.test(name)),
  };
}

async function scriptFaults() {
  const { globals, paths, methods } = tooNew();
  const rules = {
    "no-restricted-globals": ["error", ...[...new Set(globals)].map((name) => ({ name, message }))],
    "no-restricted-properties": [
      "error",
      ...[...new Set(paths)].map((path) => path.split(".")).map(([object, property]) => (
        { object, property, message }
      )),
    ],
    "no-restricted-syntax": [
      "error",
      ...[
        `CallExpression > MemberExpression.callee[property.name=/^(${methods.join("|")})$/]`,
        // Of the syntax of 2022, Safari 16.0 lacks only static blocks and lookbehind.
        "StaticBlock",
        String.raw`Literal[regex.pattern=/\(\?<[=!]/]`,
      ].map((selector) => ({ selector, message })),
    ],
  };
  const eslint = new ESLint({
    cwd,
    overrideConfigFile: true,
    allowInlineConfig: false,
    overrideConfig: [
      { languageOptions: { ecmaVersion: 2022 }, rules },
      { files: ["start.js"], languageOptions: { ecmaVersion: 2015, sourceType: "script" } },
    ],
  });
  return (await eslint.lintFiles(".")).flatMap(({ filePath, messages }) =>
    messages.map(({ line, message }) => `${filePath}:${line} ${message}`)
  );
}

/** Each entry of MDN's tree under `features`, with its name. */
function* entries(features) {
  for (const [name, feature] of Object.entries(features)) {
    if (name !== "__compat") yield* [[name, feature], ...entries(feature)];
  }
}

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const valueTypes = Map.groupBy(entries(types), ([name]) => name);

/** MDN's entry for a node of a style sheet, if it has one. `within` holds the enclosing nodes. */
function featureOf(node, within) {
  const ofProperty = properties[within.declaration?.property];
  switch (node.type) {
    case "Declaration":
      return properties[node.property];
    case "Identifier":
      return ofProperty?.[node.name];
    case "Function":
      return ofProperty?.[node.name] ?? valueTypes.get(node.name)?.[0][1];
    case "Dimension":
      return types.length[node.unit];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      // A prefixed one is meant for one browser alone.
      return !node.name.startsWith("-") && selectors[node.name];
    case "Atrule":
      return atRules[node.name];
    case "Feature":
      return atRules[node.kind]?.[node.name.replace(/^(min|max)-/, "")];
    case "FeatureRange":
      return node.kind === "media" && atRules.media.range_syntax;
    case "Rule":
      return within.rule && selectors.nesting;
  }
}

async function styleFaults() {
  const faults = [];
  for await (const name of glob("**/*.css", { cwd })) {
    const file = resolve(cwd, name);
    const sheet = css.parse(await Deno.readTextFile(file), {
      positions: true,
      parseCustomProperty: true,
      onParseError: ({ line, message }) => faults.push(`${file}:${line} ${message}`),
    });
    css.walk(sheet, function (node) {
      const feature = featureOf(node, this);
      const what = node.name ?? node.property ?? node.unit ?? node.type;
      const harmless = HARMLESS_PROPERTIES.includes((this.declaration ?? node).property);
      if (feature?.__compat && isMissing(feature) && !harmless) {
        faults.push(`${file}:${node.loc.start.line} ${what}: ${message}`);
      }
    });
  }
  return faults;
}

const faults = [...await styleFaults(), ...await scriptFaults()];
console.log(faults.join("\n") || "The oldest supported browsers have all that the assets use.");
Deno.exit(faults.length ? 1 : 0);
