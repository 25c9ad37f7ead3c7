// The faults in force, and the form that adds one.

import { act, changed, get, send } from "./api.js";
import { $, h, say, show, showList } from "./dom.js";
import { counted, flow, number } from "./format.js";
import { closeInspector } from "./inspector.js";
import { showScenario } from "./reproduction.js";

/** A first setting for each effect that needs one. */
const REQUIRED = {
  error: "InternalServerError",
  respond: "{ status: 502, body: Bad Gateway }",
  delay: "2s",
  fail_operation: "InternalOperationError",
  stale_read: "30s",
  not_found_after_write: "30s",
  short_pages: "2",
};
const OPTIONAL = {
  throttle: "{ retry_after: 30s }",
  cut_body: "{ after_bytes: 100 }",
  lose_answer: "{ error: GatewayTimeout }",
  hold: "{ for: 2m }",
};

const panel = $("#faults");
const dialog = $("#new-fault");
const form = $("form", dialog);
const fields = form.elements;
let faults = [];

export async function refresh() {
  faults = await get("faults");
  showList(panel, faults.map(item), { count: faults.length, empty: "None. Add one to see how your client copes." });
  $("[name=scenario]", panel).hidden = faults.length === 0;
}

function item({ name, subscription, when, then, matched, fired, spent }) {
  const path = `faults/${encodeURIComponent(name)}`;
  const scope = subscription ? `?subscription=${subscription}` : "";
  const button = (verb, onclick) =>
    h("button.quiet", { name: verb.toLowerCase(), "aria-label": `${verb} ${name}`, onclick }, verb);
  const remove = async () => {
    await send("DELETE", path + scope);
    $("[name=add]", panel).focus();
  };
  return h(
    "li",
    { "data-key": name + scope },
    h("div.line", [
      h("span.subject", { title: name }, name),
      h("span.badge", { "data-tone": fired && !spent ? "warn" : "mild", title: `${counted(matched, "call")} matched` },
        `${spent ? "spent, " : ""}fired ${number(fired)}`),
      h("span.actions", [
        then.hold && button("Release", () => act(() => send("POST", `${path}/release${scope}`))),
        button("Remove", () => act(remove)),
      ]),
    ]),
    h("p.rule", h("span.dim", "when"), h("span.note", flow(subscription ? { ...when, subscription } : when) || "any call to ARM")),
    h("p.rule", h("span.dim", "then"), h("span.note", flow(then))),
  );
}

/** The effects and what they do come from the API's own description. */
async function loadChoices() {
  const [description, codes] = await Promise.all([get("openapi.json"), get("errors")]);
  const variants = description.components.schemas.Effect.anyOf.flatMap((choice) => choice.oneOf ?? []);
  const option = ({ const: word, required, description }) => h("option", { title: description }, word ?? required[0]);
  show(fields.effect, variants.map(option));
  show($("#error-codes"), codes.map((code) => h("option", code)));
}

/** Opens the form, with these keys of the selector filled in. */
export async function draftFault(when = {}) {
  if (!fields.effect.length) await loadChoices();
  form.reset();
  for (const [key, value] of Object.entries(when)) fields[key].value = value ?? "";
  chooseEffect();
  say($(".problem", form), "");
  closeInspector();
  dialog.showModal();
}

function chooseEffect() {
  const { effect: { value: effect, selectedOptions }, setting, fault } = fields;
  setting.value = REQUIRED[effect] ?? "";
  setting.required = effect in REQUIRED;
  setting.disabled = !(effect in REQUIRED || effect in OPTIONAL);
  setting.placeholder = REQUIRED[effect] ?? (effect in OPTIONAL ? `none, or such as ${OPTIONAL[effect]}` : "none");
  setting.setAttribute("list", ["error", "fail_operation"].includes(effect) ? "error-codes" : "");
  say($("#effect-help"), `${selectedOptions[0].title}.`);
  const isTaken = (name) => faults.some((own) => own.name.toLowerCase() === name);
  const stem = effect.replaceAll("_", "-");
  fault.placeholder = [stem, ...faults.map((_, place) => `${stem}-${place + 2}`)].find((name) => !isTaken(name));
}

function written() {
  const inputs = [...fields.when.elements, ...fields.often.elements];
  const given = inputs.filter((input) => input !== fields.fault && input.value.trim());
  const when = given.map((input) => [input.name, input.type === "number" ? input.valueAsNumber : input.value.trim()]);
  const setting = fields.setting.value.trim();
  return [
    `name: ${JSON.stringify(fields.fault.value.trim() || fields.fault.placeholder)}`,
    `when: ${JSON.stringify(Object.fromEntries(when))}`,
    `then:\n  ${fields.effect.value}${setting && `: ${setting}`}`,
  ].join("\n");
}

$("[name=add]", panel).onclick = () => act(draftFault);
$("[name=scenario]", panel).onclick = () => act(() => showScenario());
fields.effect.onchange = chooseEffect;
fields.cancel.onclick = () => dialog.close();
form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    faults.push(await send("POST", "faults", written()));
    dialog.close();
    changed();
  } catch (error) {
    say($(".problem", form), error.message);
  }
};
