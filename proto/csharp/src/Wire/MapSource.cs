using System.Collections.Generic;

namespace Tilepath
{
    public sealed partial class MapSource
    {
        /// <summary>In place of <see cref="Rows"/>: a number for each tile, which the legend must name.</summary>
        public IReadOnlyList<IReadOnlyList<int>>? NumberRows { get; set; }

        partial void WriteMoreFields(JsonWriter json)
        {
            if (NumberRows != null)
            {
                json.Key("rows").List(NumberRows, (rows, row) => rows.List(row, (cells, cell) => cells.Write(cell)));
            }
        }
    }
}
