import { type ComponentProps, type ReactNode, useId } from 'react';

interface TextFieldProps extends Pick<ComponentProps<'input'>, 'type' | 'placeholder' | 'autoComplete'> {
  label: string;
  value: string;
  /** Called on each key. */
  onChange(value: string): void;
  /** A remark under the box. */
  children?: ReactNode;
}

/** One line of words. */
export function TextField({ label, onChange, children, ...input }: TextFieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} {...input} onChange={({ target }) => onChange(target.value)} />
      {children}
    </div>
  );
}
