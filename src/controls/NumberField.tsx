import type { ReactNode } from 'react';
import { Input, Label, NumberField as Field } from 'react-aria-components';

interface NumberFieldProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  whole?: boolean;
  onChange(value: number): void;
}

export function NumberField({ label, value, min, max, whole, onChange }: NumberFieldProps): ReactNode {
  return (
    <Field
      className="field"
      value={value}
      minValue={min}
      maxValue={max}
      formatOptions={{ maximumFractionDigits: whole ? 0 : 12 }}
      onChange={(next) => Number.isFinite(next) && onChange(next)}
    >
      <Label>{label}</Label>
      <Input />
    </Field>
  );
}
