import { decode } from "rules-wasm-c-codecs/webp/decode";

onmessage = ({ data }) => decode(data).then((picture) => postMessage(`${picture.constructor.name} ${picture.data}`));
