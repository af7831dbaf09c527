/** How each model has fared in the user's own votes. */

import { usePanel } from '../../state';
import { Dialog, FetchError } from '../../ui';
import { useScores } from './arena';

export function Tally({ onClose }: { onClose(): void }) {
  const { trans } = usePanel();
  const { data, error } = useScores();
  return (
    <Dialog title={trans.__('Your votes')} onClose={onClose}>
      <FetchError error={error} />
      {data?.items.length === 0 && <div className="hc-dim">{trans.__('You have not voted yet.')}</div>}
      {!!data?.items.length && (
        <table className="hc-figures hc-tally">
          <thead>
            <tr>
              <th>{trans.__('Model')}</th>
              <th>{trans.__('Wins')}</th>
              <th>{trans.__('Losses')}</th>
              <th>{trans.__('Ties')}</th>
            </tr>
          </thead>
          <tbody>
            {data.items.map(({ model, wins, losses, ties }) => (
              <tr key={model}>
                <td>{model}</td>
                <td>{wins}</td>
                <td>{losses}</td>
                <td>{ties}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}
