/** One running app: its sandboxed frame, from loading to teardown. */

import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { messageOf } from '../../errors';
import { usePanel, usePerPanel } from '../../state';
import { FetchError, IconButton, Spinner } from '../../ui';
import type { RunningApp } from './bridge';
import { editsOf } from './edits';
import { appName, appsOf, type ShownCall } from './requests';

const START_MS = 20_000;

interface Props {
  /** A new object starts the app anew. */
  call: ShownCall;
  fills?: boolean;
  /** The app asked to be closed. */
  onClose(): void;
}

export function AppFrame({ call, fills = false, onClose }: Props) {
  const { trans } = usePanel();
  const { requestsFor, sandboxUrl } = usePerPanel(appsOf);
  const edits = usePerPanel(editsOf);
  const box = useRef<HTMLDivElement>(null);
  const running = useRef<Promise<RunningApp | void>>();
  const latest = useRef(onClose);
  const [run, setRun] = useState(0);
  const [started, setStarted] = useState(false);
  const [expanded, setExpanded] = useState(false);
  const [problem, setProblem] = useState<string>();
  const name = appName(call);
  useEffect(() => void (latest.current = onClose));

  // The frame is not React's, because it has to outlive this component for as long as the app tidies up.
  useLayoutEffect(() => {
    let over = false;
    const unlessOver =
      <Args extends unknown[]>(action: (...args: Args) => void) =>
      (...args: Args) =>
        void (over || action(...args));
    const restart = unlessOver(() => setRun(run + 1));
    const frame = Object.assign(document.createElement('iframe'), { title: name, referrerPolicy: 'no-referrer' });
    frame.setAttribute('sandbox', 'allow-scripts allow-forms');
    box.current!.append(frame);
    const slow = setTimeout(() => setProblem(trans.__('The app did not start.')), START_MS);
    const app = import('./bridge')
      .then(({ runApp }) =>
        runApp(call, requestsFor(call, restart), {
          frame,
          fills,
          sandboxUrl,
          resized: height => frame.style.setProperty('--hc-app-height', `${height}px`),
          modeChanged: unlessOver(mode => setExpanded(mode === 'fullscreen')),
          edited: unlessOver(news => edits.hear(frame, news)),
          closed: unlessOver(() => latest.current()),
          started: unlessOver(() => {
            clearTimeout(slow);
            setProblem(undefined);
            setStarted(true);
          })
        })
      )
      .catch(
        unlessOver(error => {
          clearTimeout(slow);
          setProblem(messageOf(error));
        })
      );
    running.current = app;
    return () => {
      over = true;
      clearTimeout(slow);
      setStarted(false);
      setExpanded(false);
      setProblem(undefined);
      edits.hear(frame, 'closed');
      setAside(frame);
      void app.then(app => app?.stop()).finally(() => frame.remove());
    };
  }, [requestsFor, sandboxUrl, edits, trans, call, name, fills, run]);

  // A popover covers the page without moving the frame, which would reload it.
  useLayoutEffect(() => {
    const node = box.current!;
    if (expanded) {
      node.popover = 'manual';
      node.showPopover();
      return () => void (node.popover = null);
    }
  }, [expanded]);

  return (
    <div ref={box} className="hc-app" data-fills={fills || expanded} data-started={started}>
      {expanded && (
        <div className="hc-header">
          <h2 className="hc-ellipsis">{name}</h2>
          <IconButton
            icon="close"
            label={trans.__('Leave full screen')}
            onClick={async () => (await running.current)?.setMode('inline')}
          />
        </div>
      )}
      <FetchError error={problem} retry={() => setRun(run + 1)} />
      {!problem && !started && <Waiting>{trans.__('Loading %1…', name)}</Waiting>}
    </div>
  );
}

export function Waiting({ children }: { children: string }) {
  return (
    <div className="hc-row hc-app-waiting hc-dim" role="status">
      <Spinner />
      {children}
    </div>
  );
}

/** Hides a frame and keeps it running, where the browser can move one without reloading it. */
function setAside(frame: HTMLIFrameElement): void {
  frame.hidden = true;
  if (frame.isConnected) {
    (document.body as { moveBefore?(node: Node, before: null): void }).moveBefore?.(frame, null);
  }
}
