import { t } from "../language";
import { encodingOptions } from "../words";
import { Select } from "./controls";

interface Props {
  /** With none, the file is read as it says, or else as UTF-8. */
  value?: string;
  isBare?: boolean;
  onChange: (encoding?: string) => void;
}

export function EncodingSelect({ value, ...rest }: Props) {
  return (
    <Select<string | undefined>
      label={t("files.encoding")}
      value={value}
      options={[[undefined, t("files.automaticEncoding")], ...encodingOptions()]}
      {...rest}
    />
  );
}
