// The OpenAPI document, for people.

import { grid } from "./common/dialog.js";
import { byId, fill, html } from "./common/dom.js";

function typeOf(schema = {}) {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return [html("a", { href: `#${name}` }, name)];
  const values = schema.enum ?? (schema.const && [schema.const]);
  if (values) return [values.map((value) => JSON.stringify(value)).join(" | ")];
  const either = schema.anyOf ?? schema.oneOf;
  if (either) return either.flatMap((each, at) => [at > 0 && " | ", ...typeOf(each)]);
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  if (schema.additionalProperties?.$ref) return ["map of ", ...typeOf(schema.additionalProperties)];
  return [schema.type ?? "nothing"];
}

const bodyOf = (message) => typeOf(message?.content?.["application/json"]?.schema);

function route(path, method, { description, requestBody, responses }) {
  return html(
    "section",
    { class: "panel" },
    html("h3", {}, `${method.toUpperCase()} ${path}`),
    html("p", {}, description),
    html("p", {}, "Send ", bodyOf(requestBody), "; get ", bodyOf(Object.values(responses)[0]), "."),
  );
}

function message(name, schema) {
  const rows = Object.entries(schema.properties ?? {}).map(([key, each]) => [
    html("code", {}, key),
    typeOf(each),
    each.description,
  ]);
  const shape = rows.length ? grid(["Key", "Type", "Note"], rows) : html("p", {}, typeOf(schema));
  const note = schema.description && html("p", {}, schema.description);
  return html("section", { class: "panel", id: name }, html("h3", {}, name), note, shape);
}

const reference = (api) => [
  html("p", {}, api.info.description),
  html("h2", {}, "Routes"),
  ...Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, details]) => route(path, method, details)),
  ),
  html("h2", {}, "Messages"),
  ...Object.entries(api.components.schemas).map(([name, schema]) => message(name, schema)),
];

fetch("/openapi.json")
  .then((response) => response.json())
  .then(reference)
  .catch(() => html("p", {}, "The server does not answer. Reload the page to try again."))
  .then((content) => fill(byId("reference"), content));
