import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../state/notices';

interface Props {
  /** Such as "the editor". */
  what: string;
  /** After a failure, another value gives the part a new try. */
  renewedBy?: unknown;
  children: ReactNode;
}

/** Holds a part of the page that loads later or shows what user code made, and keeps its failure from taking the rest along. */
export class Deferred extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  override componentDidUpdate({ renewedBy }: Props, before: typeof this.state) {
    if (before.failure !== undefined && renewedBy !== this.props.renewedBy) this.setState({ failure: undefined });
  }

  override render() {
    const { what, children } = this.props;
    if (this.state.failure === undefined) {
      return <Suspense fallback={<p className="empty">Loading {what}…</p>}>{children}</Suspense>;
    }
    return (
      <p className="empty" role="alert">
        Could not show {what}: {this.state.failure}. Reload the page to try again.
      </p>
    );
  }
}
