// Compares a TypeScript type with a schema of the OpenAPI description.
import ts from "typescript";

const { BooleanLike, Never, NumberLike, StringLike, Undefined, Void } = ts.TypeFlags;

/** The alternatives of some types. A field that `OneOf` forbids has none. */
const membersOf = (types) => types
  .flatMap((type) => (type.isUnion() ? type.types : [type]))
  .filter((type) => !(type.flags & (Never | Undefined | Void)));

/** A query string, read as one object. */
export function parametersAsSchema(parameters) {
  const isRequired = ({ required, description }) => required || description.startsWith("Required.");
  return {
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(isRequired).map(({ name }) => name),
  };
}

export class Comparison {
  /** Each difference, after the way to it. */
  differences = [];

  constructor(checker, document) {
    this.checker = checker;
    this.document = document;
  }

  resolve(node) {
    const [, , kind, name] = node.$ref?.split("/") ?? [];
    return name ? this.document.components[kind][name] : node;
  }

  /** A union stands for one object: its fields are any member's, and required if all need them. */
  compare(way, types, reference) {
    const schema = this.#merged(reference);
    const expected = [schema.type].flat()[0]?.replace("integer", "number");
    const isPair = schema.maxItems === 2;
    // The description has the {x, y} form of a point in words only.
    const members = membersOf(types)
      .filter((type) => !(isPair && [...this.#fieldsOf([type]).keys()].join() === "x,y"));
    const kinds = [...new Set(members.map((type) => this.#kindOf(type)))].join(" or ");
    if (expected && kinds !== expected) {
      this.differences.push(`${way}: is ${kinds || "nothing"}, but described as ${expected}`);
    } else if (expected === "string") {
      const values = members.map((type) => type.value ?? "any string");
      this.compareSets(way, values, schema.enum?.filter(Boolean) ?? ["any string"]);
    } else if (expected === "array") {
      this.#compareLists(way, members, schema);
    } else if (schema.discriminator) {
      this.#compareSubtypes(way, members, schema);
    } else if (expected === "object") {
      this.#compareObjects(way, members, schema);
    }
  }

  compareSets(way, typed, described) {
    for (const name of new Set([...typed, ...described])) {
      if (!typed.includes(name) || !described.includes(name)) {
        const where = typed.includes(name) ? "the package" : "the description";
        this.differences.push(`${way}: ${name} is only in ${where}`);
      }
    }
  }

  #merged(reference) {
    const { allOf, ...schema } = this.resolve(reference);
    const parts = allOf?.map((part) => this.#merged(part));
    return parts ? {
      type: "object",
      properties: Object.assign({}, ...parts.map((part) => part.properties)),
      required: parts.flatMap((part) => part.required ?? []),
    } : schema;
  }

  #kindOf(type) {
    const scalars = { string: StringLike, number: NumberLike, boolean: BooleanLike };
    const isList = this.checker.isArrayType(type) || this.checker.isTupleType(type);
    return Object.keys(scalars).find((kind) => type.flags & scalars[kind]) ??
      (isList ? "array" : "object");
  }

  /** For each field, its types, and in how many of `members` it is required. */
  #fieldsOf(members) {
    const fields = new Map();
    for (const symbol of members.flatMap((type) => this.checker.getPropertiesOfType(type))) {
      const types = membersOf([this.checker.getTypeOfSymbol(symbol)]);
      if (types.length > 0) {
        const field = fields.get(symbol.name) ?? { types: [], needs: 0 };
        field.types.push(...types);
        field.needs += symbol.flags & ts.SymbolFlags.Optional ? 0 : 1;
        fields.set(symbol.name, field);
      }
    }
    return fields;
  }

  #compareLists(way, members, { items, prefixItems, minItems = 0, maxItems = Infinity }) {
    const tuples = members.filter((type) => this.checker.isTupleType(type))
      .map((type) => this.checker.getTypeArguments(type));
    for (const { length } of tuples.filter((t) => t.length < minItems || t.length > maxItems)) {
      this.differences.push(`${way}: has ${length} items, not ${minItems} to ${maxItems}`);
    }
    if (minItems === maxItems && tuples.length < members.length) {
      this.differences.push(`${way}: has any number of items, not ${minItems}`);
    }
    prefixItems?.forEach((item, at) =>
      this.compare(`${way}[${at}]`, tuples.flatMap((tuple) => tuple[at] ?? []), item));
    this.compare(`${way}[]`, members.flatMap((type) => this.checker.getTypeArguments(type)), items);
  }

  #compareSubtypes(way, members, { discriminator: { propertyName, mapping } }) {
    const tagsOf = (types) =>
      this.#fieldsOf(types).get(propertyName)?.types.map((type) => type.value) ?? [];
    this.compareSets(`${way}.${propertyName}`, tagsOf(members), Object.keys(mapping));
    for (const [tag, $ref] of Object.entries(mapping)) {
      const tagged = members.filter((type) => tagsOf([type]).includes(tag));
      const subtype = this.#merged({ $ref });
      subtype.properties[propertyName] = {};
      this.compare(`${way}<${tag}>`, tagged, subtype);
    }
  }

  #compareObjects(way, members, { properties = {}, required = [], additionalProperties }) {
    const fields = this.#fieldsOf(members);
    this.compareSets(way, [...fields.keys()], Object.keys(properties));
    for (const [name, { types, needs }] of [...fields].filter(([name]) => name in properties)) {
      const isRequired = needs === members.length;
      if (isRequired !== required.includes(name)) {
        const state = isRequired ? "required" : "optional";
        this.differences.push(`${way}.${name}: is ${state} only in the package`);
      }
      this.compare(`${way}.${name}`, types, properties[name]);
    }
    const values = members.flatMap((type) => this.checker.getIndexInfosOfType(type));
    if (typeof additionalProperties === "object") {
      this.compare(`${way}.*`, values.map(({ type }) => type), additionalProperties);
    }
  }
}
