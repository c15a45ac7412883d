export const PAGE_SIZE = 50;
const MAX_PAGE = 10_000;
const MAX_SEARCH_LENGTH = 200;

export type SearchParams = Record<string, string | string[] | undefined>;

export interface PageQuery {
  search: string;
  /** From 1. */
  page: number;
}

export interface Page<Row> {
  rows: Row[];
  page: number;
  more: boolean;
}

/** Reads `?q=` and `?page=` of a list's address. Nonsense means the first page. */
export function pageQuery({ q, page }: SearchParams): PageQuery {
  return {
    search: typeof q === 'string' ? q.trim().slice(0, MAX_SEARCH_LENGTH) : '',
    page: Math.min(Math.max(Math.trunc(Number(page)) || 1, 1), MAX_PAGE),
  };
}
