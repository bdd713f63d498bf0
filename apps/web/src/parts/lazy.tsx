import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "./controls.tsx";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const Unloaded = () => <Problem message="This part of the app could not be loaded. Is its server still running?" />;
  return (props) => {
    const [loaded, setLoaded] = useState<{ Part: FunctionComponent<Props> }>();
    useEffect(
      () =>
        void load()
          .catch(() => Unloaded)
          .then((Part) => setLoaded({ Part })),
      [],
    );
    return loaded ? <loaded.Part {...props} /> : <div aria-busy="true" />;
  };
}
