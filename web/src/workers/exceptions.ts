// Lets the binding's errors keep their facts on the way out of the study worker. Both ends need it.

import { transferHandlers } from "comlink";

const builtIn = transferHandlers.get("throw");

transferHandlers.set("throw", {
  canHandle: (value): value is { value: Error } => builtIn?.canHandle(value) ?? false,
  serialize: ({ value }: { value: Error & { refusal?: unknown } }) => [
    { name: value.name, message: value.message, refusal: value.refusal },
    [],
  ],
  deserialize: (fields: object) => {
    throw Object.assign(new Error(), fields);
  },
});
